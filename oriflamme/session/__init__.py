"""A game in use: its lines, notes, seat and step, undo and redo, secrecy, saving and keeping score. No HTML.

A session raises `NeedsConsent` before it shows a secret or drops work. `ui.screen` puts the question, so no screen can
skip it. A failed save is kept as its saver's `problem` until one succeeds, and every board shows it.
"""
