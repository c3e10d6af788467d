"""Fields for players' names, which offer those of the saved games."""

from collections.abc import Sequence
from contextlib import suppress

from ...drawing.markup import element
from ...records import same_person
from ...session.saving import Store, is_autosave
from ...text import OriflammeError
from ..file_picker import about
from ..learn import play
from ..screen import Screen

_LATEST = 100  # Games.
_LIST = "ori-known-names"


def tables_in(store: Store, lang: str) -> list[tuple[str, ...]]:
    """Who has played together, newest first. Games against bots don't count."""
    tables = []
    for name in [name for name in store.records() if not is_autosave(name, play.KIND)][:_LATEST]:
        with suppress(OriflammeError):
            tables.append(about(store.read(name), lang).players)
    return list(filter(None, tables))


def known_names(screen: Screen) -> str:
    """What the browser offers as one types in a name's field."""
    people = same_person.people(tables_in(screen.controller.host.store, screen.lang))
    return element("datalist", *(element("option", value=name) for name in sorted(set(people.values()))), id=_LIST)


def name_fields(screen: Screen, names: Sequence[str], enter: str) -> list[str]:
    field, more = screen.controller.controls.field, {"size": 7, "list": _LIST, "data_enter": enter}
    return [field(screen.say("keeper.player", n=n), f"name{n}", name, None, **more) for n, name in enumerate(names, 1)]


def typed_names(screen: Screen, count: int) -> list[str]:
    return [screen.controller.click.fields[f"name{n}"] for n in range(1, count + 1)]
