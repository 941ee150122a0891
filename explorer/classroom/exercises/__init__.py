"""Making exercises: the dialog, the worksheet and the key."""
