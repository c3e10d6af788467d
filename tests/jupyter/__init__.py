"""The launcher, its server and the user's copy of the course."""
