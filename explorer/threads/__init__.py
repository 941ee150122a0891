"""Work that runs beside the window and reports back to it."""
