"""The largest boards. A state must pack into three words, and kernels size their arrays by these."""

MIN_SIDE, MAX_SIDE = 2, 5
MAX_CELLS = MAX_SIDE**2
