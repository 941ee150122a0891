"""What the views show: the open document and the run of its search."""
