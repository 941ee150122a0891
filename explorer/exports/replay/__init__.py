"""A search or a lecture as one web page to step through."""
