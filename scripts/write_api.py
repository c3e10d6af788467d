"""Write `docs/api.md`: the commands' calls, and its second half from the signatures and docstrings."""

import inspect
import re
from collections.abc import Iterator
from functools import cached_property

import oriflamme as ori
from oriflamme import cli
from oriflamme.records import files, shipped

PAGE = shipped.COURSE / "docs" / "api.md"
MARK = "<!-- scripts/write_api.py writes the rest from the docstrings. -->\n"
SECTIONS = {
    "Games": "Game load loads example explain Rules View Move Action Card set_language",
    "Errors": "OriflammeError IllegalMove RecordError",
    "One game as tables and charts": "card_points points_chart ledger earnings_chart scores race_chart hint beliefs "
    "review review_chart",
    "Many games": "play_games load_games Games estimate chart simulate study bot load_answers ratings load_scores "
    "Season league League",
    "Widgets": "Stepper Page Play Puzzle Review Mistakes Editor Scorekeeper Task Demonstration Quiz Practice "
    "RunTheTable Reference Welcome Progress RulesOfThumb Drill Experiment Tournament Worksheet Classroom",
}
INTERNAL = ("seat_index", "step_index", "unnamed", "code", "from_code", "of", "cause")


def signature(value: object) -> str:
    """Without the annotations, which an editor shows."""
    given = inspect.signature(value).parameters.values()
    return str(inspect.Signature([p.replace(annotation=p.empty) for p in given if p.name != "self"]))


def paragraphs(value: object) -> Iterator[str]:
    for paragraph in inspect.cleandoc(value.__doc__).split("\n\n"):
        yield f"```pycon\n{paragraph}\n```" if paragraph.startswith(">>>") else paragraph


def entry(name: str) -> Iterator[str]:
    value = getattr(ori, name)
    is_called = (
        inspect.isfunction(value) or name in SECTIONS["Widgets"].split() or value in (ori.Move, ori.Rules, ori.Season)
    )
    yield f"### `{name}{signature(value.__init__ if inspect.isclass(value) else value) if is_called else ''}`"
    yield from paragraphs(value)
    for part, member in vars(value).items():
        is_property = isinstance(member, property | cached_property)
        is_method = inspect.isfunction(member) or isinstance(member, staticmethod)
        if (is_property or is_method) and member.__doc__ and part[0] != "_" and part not in INTERNAL:
            first, *rest = paragraphs(member)
            yield f"**`{name}.{part}{'' if is_property else signature(getattr(value, part))}`**: {first}"
            yield from rest


def with_commands(text: str) -> str:
    """The table has a row for each command, with its call. What a row says of it stays, and a new one gets its help."""
    rows = list(re.finditer(r"^\| `oriflamme (\w+).*?` \| (.*) \|\n", text, re.MULTILINE))
    said, table = {row[1]: row[2] for row in rows}, ""
    (commands,) = (action.choices for action in cli.parser()._actions if action.dest == "command")
    for name, command in commands.items():
        call = re.sub(r"^usage: | \[-h\]| \[--lang .*?\]", "", " ".join(command.format_usage().split()))
        table += f"| `{call}` | {said.get(name, command.description)} |\n"
    return text[: rows[0].start()] + table + text[rows[-1].end() :]


def page() -> str:
    parts = [with_commands(PAGE.read_text(encoding="utf-8").partition(MARK)[0]) + MARK.strip()]
    for title, names in SECTIONS.items():
        parts += [f"## {title}", *(part for name in names.split() for part in entry(name))]
    return "\n\n".join(parts) + "\n"


if __name__ == "__main__":
    files.write(PAGE, page(), overwrite=True)
