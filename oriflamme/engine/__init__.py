"""The rules of Oriflamme. Nothing here imports the rest of the package, or any library.

`abilities` and `turns`, with `names`, `state`, `chance`, `emit` and `table` under them, are the rules
themselves: functions over integers, which run as plain Python and also compile with Numba. The other modules check,
record and show what those do. `rules` has the numbers that a table may change.
"""
