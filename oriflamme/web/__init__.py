"""The course as a site. This folder runs in the browser, and `build/` makes the files.

A tab has one Python, in a worker, with no NumPy, pandas or plotly. It runs the notebooks' own cells.

- The build runs every cell, and stores the frames of those that start the same for everyone. So a lesson can begin
  before Python has come.
- What a start imports is shipped as bytecode. A module that is imported later is compiled then.
- A later visit starts from a snapshot of the first one's memory, so no module may draw on chance, the clock or
  JavaScript as it is imported. Pyodide calls its snapshots experimental.
- Python can't wait for storage. The worker takes a lock that all tabs share, brings every file with each message, and
  stores the changes before it answers. The files are `{name, text, changed}` in the store `files` of the IndexedDB
  database `oriflamme`, named as in `my-games/`. That is a format, which every later version must open.
- The service worker switches to a new version only once it has all the files.

To move to another Pyodide, change its version and digest in `build/needs.py`, and check `build/licences.toml`.
"""
