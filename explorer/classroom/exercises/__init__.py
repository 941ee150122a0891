"""Making exercises and marking a class: the window, the sheets and the grades."""
