"""The lab: audit, strength, race, compare and charts. `actions` is light; the rest loads on first use."""
