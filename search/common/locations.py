"""Where compiled kernels and tables are kept between runs."""

import os
from pathlib import Path

import platformdirs


def cache_folder() -> Path:
    """The user's cache folder, or PUZZLE_EXPLORER_CACHE. It may be missing or unwritable."""
    return Path(os.environ.get("PUZZLE_EXPLORER_CACHE") or platformdirs.user_cache_dir("puzzle-explorer", False))
