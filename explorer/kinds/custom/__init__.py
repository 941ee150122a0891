"""Problems written in Python, which a script shows with `explorer.show`."""
