"""The largest tours. A route must pack into three words, and kernels size their arrays by these."""

MIN_CITIES, MAX_CITIES = 2, 24
