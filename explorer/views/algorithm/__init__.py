"""The method's numbered steps, as a list or a flowchart."""
