"""Drawing a laid-out tree with any QPainter, for the window and the exports alike."""
