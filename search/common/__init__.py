"""What every layer uses: exact costs, limits, names, progress, cores and the cache folder."""
