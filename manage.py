#!/usr/bin/env python3
from klondike_site.manage import main

if __name__ == "__main__":
    main()
