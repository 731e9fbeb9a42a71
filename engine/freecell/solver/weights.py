"""Sets of weights for `cost.py`, in its order. They were fitted on deals from 100,001 up."""

import numpy as np

QUICK = np.array((38, 11, 4, 0, 15, 7, 11, 14, 15, 2, 32, 5, 68, 198, 29, 75))
"""For the fewest visits to some win."""
CAREFUL = np.array((17, 4, 0, 0, 24, 14, 0, 12, 15, 2, 45, 3, 90, 250, 28, 116))
"""The same, on the deals where `QUICK` is slow."""
SHORT = np.array((35, 34, 0, 17, 44, 2, 4, 19, 23, 6, 50, 3, 62, 75, 8, 1))
"""For the shortest win by a beam."""
NATURAL = np.array((10, 20, 2, 15, 15, 4, 6, 6, 10, 2, 15, 2, 25, 40, 10, 0))
"""Not fitted: what a fair player might go by."""
