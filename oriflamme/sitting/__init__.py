"""A game in use: its lines, notes, seat and step, undo and redo, who answers a move, secrecy and saving. No HTML."""
