"""What the graph and tour editors share."""
