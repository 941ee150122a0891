"""Practising a search by hand: predicting it, checking an answer, playing the puzzle."""
