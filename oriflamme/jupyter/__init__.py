"""The course in JupyterLab: widgets, the launcher and its extension, and the user's files.

Much here works round one of Jupyter's ways:

- A reloaded page asks for each model's state, so the channel in `window.py` works its whole state out when asked. Later
  messages hold only the frames that changed, and a page that has missed one asks for everything.
- plotly.js is 5 MB, so a chart travels as JSON, and the library comes from the kernel once for a tab.
- A saved notebook names widgets that die with their kernel. The extension shows their stored HTML until they have
  drawn. After a reload, the kernel's history tells it which results to show again.
- Nothing runs until asked. The server gives the extension each shipped page's code, and only cells that equal it run by
  themselves. It gives code and not digests, since a browser can't hash over plain HTTP.
- Running a page makes it dirty, so the extension tells edits from results, and saves only edits.

The extension in `labextensions/` is plain ES modules with no build step. It wraps some of JupyterLab's methods and
relies on its class names, which `tests/browser/` watches. JupyterLab before 4.7 can't interrupt a click's long run.
"""
