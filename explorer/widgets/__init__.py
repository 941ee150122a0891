"""Small widgets, icons and the theme, shared by every view."""
