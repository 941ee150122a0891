"""A folder for each kind of problem. The rest of the application reaches them only through `explorer.catalog`."""
