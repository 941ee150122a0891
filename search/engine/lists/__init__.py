"""What the methods with OPEN and CLOSED stand on. `steps` has the names that their loops use."""
