"""Sets of weights for `cost.py`, in its order. They were fitted on deals from 100,001 up."""

import numpy as np

QUICK = np.array((23, 9, 8, -1, 19, 7, 6, 0, 11, 17, 2, 13, 3, 25, 0, 191, 17))
"""For the fewest visits to some win."""
CAREFUL = np.array((12, 39, 40, 14, 35, -1, 40, 0, 21, 6, 0, 20, 8, 34, 18, 630, 12))
"""The same, on the deals where `QUICK` is slow."""
SHORT = np.array((18, 33, 4, 16, 31, 3, 5, 11, 8, 14, 2, 36, 2, 64, 11, 73, 13))
"""For the shortest win by a beam."""
NATURAL = np.array((10, 20, 2, 15, 15, 4, 6, 5, 6, 10, 2, 15, 2, 25, 4, 40, 10))
"""Not fitted: what a fair player might go by."""
