"""Problems written in plain Python."""
