"""Screens as notebook widgets, with their files beside the notebook."""
