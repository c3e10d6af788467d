"""The stepper, and what is built around it.

A `Window` is the one anywidget. It shows a `Screen`, which is plain Python: it draws frames and HTML, and its
`on_` methods answer the buttons in that HTML. `apps` holds the classes that notebooks use.
"""
