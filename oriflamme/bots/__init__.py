"""The players: a view in, a move out.

What a bot does in a game is written like the engine's rules, so that it runs as plain Python or compiled.
`players.py` is the way in for Python, and only `native/` knows of Numba and WebAssembly.
"""
