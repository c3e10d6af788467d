"""The rules of Oriflamme. Nothing here imports the rest of the package, or any library.

`chance`, `row`, `points`, `abilities` and `turns` are the rules themselves: functions over a `State` of integers,
which run as plain Python and also compile with Numba. The other modules check, record and show what those do.
"""
