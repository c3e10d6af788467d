"""A class's answers to a worksheet, as a DataFrame."""

import os
import warnings
from pathlib import Path

import pandas as pd

from ..course import worksheet_files
from ..course.hand_ins import ClassAnswers
from ..course.worksheet import Item, moves_of
from ..records import files, shipped
from ..text import OriflammeError, language, say

SAMPLE = shipped.DATA / worksheet_files.EXAMPLE / "class.answers"  # Written by scripts/answer_worksheet.py.
_TYPES = {"number": "int64", "attempt": "int64", "move": "str", "moves": "str", "right": "bool"}
_MOST_FILES = 5000


def _read(answers: ClassAnswers, source: files.PathLike) -> None:
    if isinstance(source, str) and ("\n" in source or "ori-" in source.lower()) and not os.path.exists(source):  # noqa: PTH110 (Path's can raise.)
        answers.read(source)
    elif (path := files.path_of(source)).is_dir():
        found = sorted(each for each in path.iterdir() if each.is_file() and not each.name.startswith("."))
        if len(found) > _MOST_FILES:
            raise OriflammeError("answers-large")
        for each in found:
            _read_file(answers, each)
    elif path.exists():
        _read_file(answers, path)
    else:
        raise OriflammeError("answers-missing", word=str(source)[:60])


def _read_file(answers: ClassAnswers, path: Path) -> None:
    try:
        answers.read(files.decode(files.read_bytes(path)), path.name)
    except OriflammeError as error:
        cause = error.cause
        answers.problems.append(lambda lang: f"{path.name}: {cause(lang)}")


def _moves(item: Item, attempt: str) -> list[str]:
    if item.task:
        return list(map(str, moves_of(attempt)))
    return [" + ".join(item.question("en").choices[choice] for choice in item.choices_of(attempt))]


def load_answers(worksheet: files.PathLike = "combinations", source: files.PathLike | None = None) -> pd.DataFrame:
    """A row for each attempt in a class's hand-ins. Without a `source` it is a sample class of bots.

    `worksheet` is as in `Worksheet`. `source` is text with the codes in it, such as a whole chat, or a file or a folder
    of them. `task` is the record's name, `number` its place in the worksheet, and `attempt` counts from 1. `move` is
    the attempt's first move, and `moves` all of them. `pupil` and `task` are categories, so a task that someone hasn't
    tried has no row, but has its place in a table. A code that is left out or needs a look is named in a warning, and
    in `attrs["problems"]`. `attrs["titles"]` has each task's title.

    >>> answers = ori.load_answers()
    >>> at_once = answers.query("attempt == 1").groupby("task", observed=False).right.mean()
    """
    lang = language(None)
    sheet = worksheet_files.load(worksheet, lang)
    answers = ClassAnswers(sheet)
    _read(answers, SAMPLE if source is None else source)
    pupils, marked = answers.pupils, sheet.marked
    rows = [
        (pupil, item.name, index + 1, number, moves[0], "; ".join(moves), item.is_right(attempt))
        for pupil, attempts in pupils.items()
        for index, item in marked.items()
        for number, attempt in enumerate(attempts[index], 1)
        for moves in [_moves(item, attempt)]
    ]
    titles = {item.name: item.title(lang) for item in marked.values()}
    categories = {"pupil": pd.CategoricalDtype(list(pupils)), "task": pd.CategoricalDtype(list(titles))}
    table = pd.DataFrame(rows, columns=[*categories, *_TYPES]).astype({**categories, **_TYPES})
    problems = [remark(lang) for remark in answers.remarks] or ([] if pupils else [say("answers.no-code", lang)])
    for problem in problems:
        warnings.warn(problem, stacklevel=2)
    table.attrs |= {"problems": problems, "titles": titles}
    return table
