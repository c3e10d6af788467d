"""Run the notebooks, all or those named, and store their outputs as a fresh copy should have them.

Widget state and widget views are stripped, so a page without a kernel shows each widget's HTML in its place.
Each plotly chart gets a picture beside it, drawn by Chromium, for nbconvert and GitHub. nbval doesn't compare those.
Then `data/files.json` gets the names of the data files that git tracks, and a digest of each page's code. No other
code ever runs by itself. `--list` does that alone.
"""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import nbformat
from nbclient import NotebookClient
from playwright.sync_api import sync_playwright
from plotly.offline import get_plotlyjs

from oriflamme.analysis import exports
from oriflamme.course import course_files, outline
from oriflamme.records import files, shipped

KERNEL = {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"}
PLOTLY = "application/vnd.plotly.v1+json"
PICTURE = "figure => Plotly.toImage(figure, {width: 860, height: figure.layout.height ?? 450})"


def add_pictures(charts: list[dict]) -> None:
    """A picture takes the place of a chart's HTML, which would bring 5 MB of plotly.js."""
    with sync_playwright() as playwright:
        chromium = os.environ.get("ORIFLAMME_CHROMIUM") or shutil.which("chromium")
        page = playwright.chromium.launch(executable_path=chromium).new_page()
        page.add_script_tag(content=get_plotlyjs())
        for chart in charts:
            chart["image/png"] = page.evaluate(PICTURE, json.loads(json.dumps(chart[PLOTLY]))).partition(",")[2]


def refresh(path: Path) -> None:
    os.environ[exports.LIGHT] = "1"
    notebook = nbformat.read(path, as_version=4)
    resources = {"metadata": {"path": str(path.parent)}}
    NotebookClient(notebook, store_widget_state=False, record_timing=False, resources=resources).execute()
    notebook.metadata = nbformat.from_dict({"kernelspec": KERNEL, "language_info": {"name": "python"}})
    bundles = [output.get("data", {}) for cell in notebook.cells for output in cell.get("outputs", [])]
    for bundle in bundles:
        bundle.pop("application/vnd.jupyter.widget-view+json", None)
    if charts := [bundle for bundle in bundles if PLOTLY in bundle]:
        add_pictures(charts)
    files.write(path, nbformat.writes(notebook) + "\n", overwrite=True)


def listing() -> dict[str, object]:
    tracked = subprocess.run(["git", "ls-files", "data"], cwd=shipped.COURSE, capture_output=True, check=True).stdout
    pages = {name: (shipped.COURSE / name).read_bytes() for name in outline.every_page()}
    code = {name: course_files.code_digest(course_files.code_of(page)) for name, page in pages.items()}
    to_try = {name: course_files.code_of(page, to_try=True) for name, page in pages.items()}
    tried = {name: course_files.code_digest(cells) for name, cells in to_try.items() if cells}
    return {"code": code, course_files.TRY_IT: tried, "data": tracked.decode().split()}


if __name__ == "__main__":
    if sys.argv[1:] != ["--list"]:
        for path in map(Path, sys.argv[1:] or [shipped.COURSE / name for name in outline.every_page()]):
            print(path.name, flush=True)
            refresh(path)
    files.write(shipped.COURSE / course_files.LISTING, json.dumps(listing(), indent=1) + "\n", overwrite=True)
