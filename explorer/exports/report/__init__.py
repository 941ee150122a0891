"""The report of a run, to hand in as HTML or PDF."""
