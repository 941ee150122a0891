"""What a variable can be drawn as."""
