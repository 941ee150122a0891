"""What every layer uses: exact costs, names, progress, cores and the cache folder."""
