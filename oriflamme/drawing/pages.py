"""Pages to hand out: a game, the reference and the rules of thumb. Each is one file that loads nothing."""

from ..engine.names import CARDS, INTRIGUES, Card, Rule
from ..engine.rules import Rules
from ..engine.view import ALL, TABLE, View
from ..records import Record, shipped
from ..text import say
from ..text.catalogue import differences
from ..text.narration import move_label, position_label, prompt
from . import art
from .frames import STATIC, drawn, frames_of, pack, shell
from .markup import Html, block, bullets, element, joined, literal, paragraph, script_json
from .picture import rule_name, rule_text

PLAYER_SCRIPTS = ("idiomorph.min.js", "picture.js", "steps.js", "player.js")
_POLICY = "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; img-src data:"
_SECTIONS = {
    "set-up": (Rule.GOAL, Rule.DEAL, Rule.START_POINTS, Rule.SPEAR, Rule.FIRST_PLAYER),
    "placement": (Rule.PLACE, Rule.STACK, Rule.COVERED),
    "resolution": (Rule.WAIT, Rule.REVEAL, Rule.REPEAT, Rule.MUST, Rule.ELIMINATE, Rule.UNCOVER),
    "end": (Rule.END, Rule.TIE),
}


def static(*names: str) -> str:
    return "".join((STATIC / name).read_text(encoding="utf-8") for name in names)


def seat_name(players: tuple[str, ...], seat: int, lang: str) -> str:
    return say({TABLE: "seat.table", ALL: "seat.all"}.get(seat, "seat.player"), lang, player=players[max(seat, 0)])


def what_it_holds(players: tuple[str, ...], seat: int, lang: str) -> str:
    """Of a page, a picture or a link."""
    return say({TABLE: "holds.table", ALL: "holds.all"}.get(seat, "holds.player"), lang, player=players[max(seat, 0)])


def whole_page(title: str, lang: str, css: str, body: str) -> str:
    return (
        f'<!doctype html>\n<html lang="{lang}"><head><meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">\n'
        f'<link rel="icon" href="data:,"><title>{literal(title)}</title>\n'
        f"<style>\n{css}</style></head>\n<body>{body}</body></html>\n"
    )


def _choices(view: View, lang: str) -> str:
    """A question's choices. A placement is listed without its card, and a Decree's move by its card alone."""
    moves = dict.fromkeys(move.unnamed for move in view.legal_moves)
    words = dict.fromkeys(position_label(view, m.position, lang) if m.to else move_label(view, m, lang) for m in moves)
    return paragraph(prompt(view, lang), "prompt") + bullets(words)


def game_page(record: Record, seat: int, lang: str, step: int = 0) -> str:
    """A game as one seat sees it, which opens at `step`. The same visible game gives the same bytes."""
    record = shipped.translated(record, lang)
    frames = [
        frame._replace(
            options=_choices(frame.view, lang) if frame.pause else paragraph(prompt(frame.view, lang), "prompt")
        )
        for frame in frames_of(record, seat, lang)
    ]
    title, players = record.title or say("page.untitled", lang), record.history.start.players
    state = {
        "top": element("h1", title),
        "tools": element("span", seat_name(players, seat, lang)),
    }
    packed = pack(drawn(frame, lang, phone=True) for frame in frames)
    data = script_json({"packed": packed, "pageState": state, "step": step})
    body = (
        element("p", say("page.too-old", lang), class_="ori-old", hidden=True)
        + element("script", Html(static("old.js")))
        + element("main", shell(lang), class_="ori", id="page")
        + element("noscript", paragraph(say("page.no-script", lang)))
        + element("footer", f"{what_it_holds(players, seat, lang)} {say('page.credit', lang)}")
        + element("script", data, type="application/json", id="game")
        + element("script", Html(static(*PLAYER_SCRIPTS, "page.js")), type="module")
    )
    return whole_page(title, lang, static("player.css", "page.css"), body)


def notes_left_out(record: Record, seat: int) -> int:
    shown = sum(len(record.notes_at(step, seat)) for step in range(len(record.history.steps)))
    return sum(not note.is_bookmark for note in record.notes) - shown


def _card_entry(kind: Card, rules: Rules, lang: str) -> str:
    icon = art.inline(art.icon(kind, 12, 12, 24, "currentColor"))
    return block(
        "card", icon, element("div", element("h3", rule_name(kind.rule, lang)), rule_text(kind.rule, rules, lang))
    )


def reference_page(lang: str, rules: Rules) -> str:
    """The round and the ten cards, on one sheet of A4."""
    rounds = [
        element("h2", say(f"reference.{name}", lang, rules=rules))
        + joined(block("rule", element("h3", rule_name(rule, lang)), rule_text(rule, rules, lang)) for rule in section)
        for name, section in _SECTIONS.items()
    ]
    groups = {"characters": [kind for kind in CARDS if kind not in INTRIGUES], "intrigues": list(INTRIGUES)}
    cards = [
        element("h2", say(f"reference.{name}", lang)) + joined(_card_entry(kind, rules, lang) for kind in kinds)
        for name, kinds in groups.items()
    ]
    title = say("reference.title", lang)
    body = (
        element("h1", title)
        + paragraph(say("reference.lead", lang, rules=rules))
        + paragraph((line := differences(rules, lang)) and element("b", line), "differences")
        + (rule_text(Rule.REVISED, rules, lang) if rules.revised else "")
        + element("main", element("section", *rounds), element("section", *cards))
        + element("footer", f"{say('caption.ruling-means', lang)} {say('page.credit', lang)}")
    )
    return whole_page(title, lang, static("reference.css"), body)
