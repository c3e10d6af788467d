"""Running the rules and the bots as machine code: by Numba, or in a browser as WebAssembly.

They are functions over integers. They run as plain Python on two dataclasses, `State` and `Workspace`, and compiled on
NumPy records with the same fields. Whatever an entry point calls is compiled with it, and has to keep these rules:

- Allocate nothing, and use no closures, generators or strings. Raise only for a missing case, with a constant message.
- No bounds are checked, and a negative index doesn't count from the end.
- Take all chance from `engine.chance`.

Each entry point compiles anew, so there are few. Those that a screen uses are listed in `web/build/compiler.py`.
Compiled games can't call `engine.view`, so they have `dealing.conceal`, and tests hold the two together.
"""
