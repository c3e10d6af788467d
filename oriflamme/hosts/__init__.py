"""What shows a screen and stores its files."""
