"""The teacher's screens: the position editor and the scorekeeper."""
