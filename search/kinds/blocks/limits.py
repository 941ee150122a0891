"""The largest blocks worlds. A state must pack into three words, and kernels size their arrays by these."""

MAX_BLOCKS = 26
MIN_PLATFORMS, MAX_PLATFORMS = 2, 12
MAX_SUPPORTS = MAX_BLOCKS + MAX_PLATFORMS
"""All that a block can rest on."""
