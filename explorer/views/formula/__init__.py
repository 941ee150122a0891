"""Typing a formula for h or f."""
