"""One node: its h, why it was taken, and what became of its children."""
