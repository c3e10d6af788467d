"""The course in a browser, under Pyodide. It imports no library. `site/` builds its files."""
