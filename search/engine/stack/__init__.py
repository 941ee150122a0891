"""What the methods without CLOSED stand on. `steps` has the names that their loops use."""
