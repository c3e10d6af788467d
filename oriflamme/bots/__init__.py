"""Bots: a view in, a move out.

`mind`, `playout`, `search` and `loops` are written like the engine's rules, and run plain or compiled. Only `compiled`
imports Numba.
"""
