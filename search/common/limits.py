"""The largest problems of each kind. A state must pack into three words, and kernels size their arrays by these."""

MIN_SIDE, MAX_SIDE = 2, 5
MAX_CELLS = MAX_SIDE**2

MAX_BLOCKS = 26
MIN_PLATFORMS, MAX_PLATFORMS = 2, 8
MAX_SUPPORTS = MAX_BLOCKS + MAX_PLATFORMS
"""All that a block can rest on."""

MIN_CITIES, MAX_CITIES = 2, 24
