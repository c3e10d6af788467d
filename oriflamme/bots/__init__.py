"""Bots: a view in, a move out.

`outcome`, `redealing`, `playout`, `search` and `loops` are written like the engine's rules, and run plain or compiled.
Only `compiled` and `caching` import Numba.
"""
