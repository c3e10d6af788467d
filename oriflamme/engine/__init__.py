"""The rules of Oriflamme. Nothing here imports the rest of the package, or any library.

`abilities`, `turns` and their helpers `names`, `chance`, `emit`, `points` and `row` are the rules themselves: functions
over a `State` of integers, which run as plain Python and also compile with Numba. The other modules check, record and
show what those do.
"""
