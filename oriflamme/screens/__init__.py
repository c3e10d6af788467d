"""A sitting as HTML, and what its buttons do. Nothing here knows of Jupyter.

A `Stage` shows one `Screen` at a time on a host, and passes the host's clicks to the handlers that were rendered.
"""
