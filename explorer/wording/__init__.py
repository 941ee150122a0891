"""Words for the facts that `search` reports. No Qt, so the command line shares them with the window."""
