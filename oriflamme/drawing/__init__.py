"""A view as a picture. The live widget, the stored notebook output and the exported page all draw through here."""
