"""The hint under a board."""

from ..bots.advice import Estimate, advise, own_cards_unknown
from ..drawing.markup import block, bullets, button, details, element, escape, paragraph, table
from ..engine.names import Rule
from ..engine.view import TABLE
from ..game import Game
from ..text import OriflammeError, say
from ..text.narration import card_label, move_label

PLAYOUTS = 20_000


def chance(wins: Estimate, lang: str) -> str:
    low, high = wins.wilson
    return say("hint.percent", lang, win=wins.mean * 100, low=low * 100, high=high * 100)


def hint_box(game: Game, seat: int, step: int, lang: str) -> str:
    """Weigh the mover's choices. A seat that can't see the mover's cards gets a spectator's estimate."""
    shown = game.view(seat, step)
    if shown.to_move is None:
        raise OriflammeError("game-over", Rule.END) if shown.winners else OriflammeError("no-decision")
    insider = shown.sees(shown.to_move)
    view = game.view(shown.to_move if insider else TABLE, step)
    player = view.players[shown.to_move]
    ranked = advise(view, 0, PLAYOUTS)
    rows = (
        (
            button(move_label(view, advice.move, lang), "play", advice.move),
            element("meter", value=f"{advice.win.mean:.3f}", aria_hidden="true")
            + escape(f" {chance(advice.win, lang)}"),
            say("number.tenths", lang, n=advice.points.mean),
        )
        for advice in ranked
    )
    unknown = [
        say("hint.can-be", lang, position=position, who=card_label(view, card.number, lang), cards=card.possible)
        for position, stack in enumerate(game.view(shown.to_move if insider else seat, step).row, 1)
        for card in stack
        if card.possible
    ]
    caveat = "hint.outsider" if not insider else "bots.own-unknown" if own_cards_unknown(view) else ""
    headings = [say(f"hint.{name}", lang) for name in ("move", "chance-interval", "points")]
    return block(
        "box",
        block(
            "buttons",
            paragraph(say("hint.for", lang, player=player), "prompt"),
            button(say("app.close", lang), "cancel"),
        ),
        paragraph(say(caveat, lang, player=player) if caveat else ""),
        block("scroll", table(headings, rows)),
        details(say("hint.unknown", lang), bullets(unknown)) if unknown else "",
        paragraph(f"{say('hint.sample', lang, n=ranked[0].win.n)} {say('bots.assumes', lang)}", "small"),
    )
