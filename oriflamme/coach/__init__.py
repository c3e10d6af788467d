"""Hints, reviews and beliefs about face-down cards, with the reasons for them."""
