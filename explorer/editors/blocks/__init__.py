"""The editor of both blocks worlds."""
