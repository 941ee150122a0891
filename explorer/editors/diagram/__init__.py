"""The base of editors that show named nodes on a plane."""
