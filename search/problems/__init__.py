"""What every kind of problem offers, and which method suits one."""
