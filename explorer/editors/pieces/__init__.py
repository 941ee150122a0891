"""What the tiles and blocks editors share."""
