"""Hints, beliefs and reasons."""
