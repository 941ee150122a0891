"""Experiments on heuristics and methods: `audit`, `strength`, `compare`."""
