"""The open problems: switching between them, saving them, and recovering them after a crash."""
