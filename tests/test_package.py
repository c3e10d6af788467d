import ast
import re
import shutil
import subprocess
import sys
import tomllib
import zipfile

import pytest
from packaging.requirements import Requirement
from packaging.specifiers import SpecifierSet

import oriflamme as ori
from tests.support import ROOT

LAYERS = ["engine", "text", "records", "bots", "drawing", "game", "learning", "analysis"]
LAYERS += ["sitting", "screens", "hosts", "terminal", "course", "place", "stopping", "server", "lab", "site", "cli"]


def test_imports_point_up_the_layers():
    package = ROOT / "oriflamme"
    for path in package.rglob("*.py"):
        parts = path.relative_to(package).with_suffix("").parts
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if parts[0] in LAYERS and isinstance(node, ast.ImportFrom) and node.level == len(parts):
                imported = (node.module or node.names[0].name).partition(".")[0]
                assert LAYERS.index(imported) < LAYERS.index(parts[0]), path


@pytest.mark.parametrize("name", [name for name in dir(ori) if not name.startswith("_")])
def test_every_top_level_name_loads_and_is_in_the_manual(name):
    assert getattr(ori, name) is not None
    assert f"`{name}" in (ROOT / "docs" / "api.md").read_text(encoding="utf-8")


def test_both_dependency_files_list_the_same_libraries():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    conda = set(re.findall(r"^ +- (\S+)", (ROOT / "environment.yml").read_text(encoding="utf-8"), re.MULTILINE))
    assert {need for need in project["dependencies"] if ";" not in need} <= conda


def allowed(library, **machine):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    needs = map(Requirement, [*project["dependencies"], *project["optional-dependencies"]["test"]])
    held = [need for need in needs if need.name == library and (not need.marker or need.marker.evaluate(machine))]
    return SpecifierSet(",".join(str(need.specifier) for need in held))


def test_an_intel_mac_gets_a_numba_with_wheels_and_untried_versions_are_kept_out():
    intel, arm = (allowed("numba", sys_platform="darwin", platform_machine=chip) for chip in ("x86_64", "arm64"))
    assert [version in intel for version in ("0.62.1", "0.63.0")] == [True, False]
    assert [version in arm for version in ("0.68.1", "0.69.0")] == [True, False]
    assert [version in allowed("jupyterlab") for version in ("4.7.3", "4.8.0")] == [True, False]


def test_the_readmes_commands_can_be_pasted_and_learners_get_no_editable_install():
    """Windows PowerShell 5.1 has no `&&`, and a Mac's shell takes neither a comment nor a bare `[`."""
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    posix, windows = (re.findall(rf"```{shell}\n(.*?)```", readme, re.DOTALL) for shell in ("sh", "powershell"))
    assert not re.search(r"#|\.\[", re.sub(r'"[^"]*"', "", "".join(posix)))
    assert not re.search("&&|/|python3", "".join(windows))
    for task in ("oriflamme lab", "oriflamme site", "pytest"):
        blocks = [next(block for block in shell if task in block) for shell in (posix, windows)]
        assert [" -e " in block for block in blocks] == [task == "pytest"] * 2


@pytest.mark.slow
def test_a_wheel_carries_the_course(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", str(tmp_path)]
    source = tmp_path.with_name(f"{tmp_path.name}-source")
    shutil.copytree(ROOT, source, ignore=shutil.ignore_patterns(".*", "__pycache__", "tests"))
    for own in ("my-games/a.ori", "club/b.ori", "mine.ipynb"):
        (source / "notebooks" / own).parent.mkdir(exist_ok=True)
        (source / "notebooks" / own).touch()
    subprocess.run(build, cwd=source, check=True, capture_output=True)
    zipfile.ZipFile(next(tmp_path.glob("*.whl"))).extractall(tmp_path)
    code = "import oriflamme as o, oriflamme.lab as l; o.Task('lord'); o.Page(); o.study('ladder'); "
    code += "print(l.course_folder(None, 'fi'), o.__file__)"
    printed = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert printed.count(str(tmp_path)) == 2
    own = ("released.json", "pages.json", "lab-settings/overrides.json")
    assert all((tmp_path / "oriflamme" / name).is_file() for name in own)
    course = tmp_path / "oriflamme-course"
    copied = {path.relative_to(course) for path in course.glob("[!.]*/**/*.*")}
    wanted = ("notebooks/*.ipynb", "notebooks/??/*.ipynb", "data/*.*", "data/*/*.*")
    assert copied == {path.relative_to(ROOT) for pattern in wanted for path in ROOT.glob(pattern)}
