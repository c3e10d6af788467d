"""What a board's tools open."""
