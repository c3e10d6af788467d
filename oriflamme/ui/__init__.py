"""Screens as HTML, and what their buttons do. Jupyter and the site show the same ones."""
