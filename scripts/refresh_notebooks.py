"""Run the notebooks, all or those named, and store their outputs as a fresh copy should have them.

Widget state and widget views are stripped, so a page without a kernel shows each widget's HTML in its place.
"""

import sys
from pathlib import Path

import nbformat
from nbclient import NotebookClient

from oriflamme.records import files, shipped

KERNEL = {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"}


def refresh(path: Path) -> None:
    notebook = nbformat.read(path, as_version=4)
    resources = {"metadata": {"path": str(path.parent)}}
    NotebookClient(notebook, store_widget_state=False, record_timing=False, resources=resources).execute()
    notebook.metadata = nbformat.from_dict({"kernelspec": KERNEL, "language_info": {"name": "python"}})
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            output.get("data", {}).pop("application/vnd.jupyter.widget-view+json", None)
    files.write(path, nbformat.writes(notebook) + "\n", overwrite=True)


if __name__ == "__main__":
    folder = shipped.COURSE / "notebooks"
    for path in (
        map(Path, sys.argv[1:]) if sys.argv[1:] else sorted([*folder.glob("*.ipynb"), *folder.glob("??/*.ipynb")])
    ):
        print(path.name, flush=True)
        refresh(path)
