"""Why one move is better than another, in words: first the idea on the board, and then the chances."""

from collections.abc import Sequence

from ..engine.ledger import changes
from ..engine.names import Action, Card, EventKind
from ..engine.view import SeenCard, View
from ..intervals import PARTS
from ..text import say
from ..text.narration import card_label, decision_label, owned_label
from .hints import Advice, decided, is_equal
from .ideas import LIKELY, OFTEN, Idea, ideas
from .reviews import Judgement
from .scene import Scene

_FOILS = 6  # So many of the moves that are clearly worse are tried for one that shows the best move's point.
_ROOM = 150  # The letters that two ideas may take.
_EXPOSING = ("covers", "shields", "out-of-reach", "strikes-first", "exposed", "inside")  # How those ideas' keys start.
THEMES = ("card", "early", "late", "exposed", "trap", "bait", "target", "ending")


def _percent(count: int, n: int) -> int:
    """0 and 100 mean never and always."""
    return min(max((200 * count + n) // (2 * n), min(count, 1)), 100 - (count < n))


def _win(advice: Advice) -> int:
    return _percent(advice.win.total, advice.win.n * advice.win.unit)


def ideas_for(view: View, advice: Advice, other: Advice) -> list[Idea]:
    return ideas(Scene(view, advice), Scene(view, other))


def foil(view: View, ranked: Sequence[Advice]) -> Advice | None:
    """What to set the best move against: the next that is clearly worse, if possible for the card's own sake."""
    best, *others = ranked
    worse = [other for other in others if not is_equal(best, other)][:_FOILS] or others[-1:]
    card = Scene(view, best).card

    def merit(other: Advice) -> int:
        return max((1 + (idea.card == card) for idea in ideas_for(view, best, other)[:1]), default=0)

    return max(worse, key=merit, default=None)


def _who(view: View, card: SeenCard | None, lang: str) -> str:
    if card is None:
        return ""
    label = owned_label(view.players[card.owner], card.kind, lang)
    position = view.position_of(card.number) if card.kind is Card.UNKNOWN else None
    key = "reason.now-at" if view.resolving is None else "reason.at"  # A placement at the front renumbers the row.
    return say(key, lang, who=label, position=position) if position else label


def _words(view: View, idea: Idea, lang: str) -> str:
    card, other = idea.card, idea.other or idea.card
    return say(
        f"idea.{idea.key}",
        lang,
        who=_who(view, card, lang),
        whom=_who(view, idea.other, lang),
        card=card.kind if card else "",
        player=view.players[view.to_move or 0],
        owner=view.players[card.owner] if card else "",
        other=view.players[other.owner] if other else "",
        n=idea.n,
        rules=view.rules,
        loss="" if other and other.kind is Card.ASSASSINATION else say("idea.attacker-lost", lang),
    )


def _told(view: View, found: Sequence[Idea], lang: str) -> list[str]:
    """The weightiest idea, and a second that is nearly as weighty and adds something."""
    first, *rest = found
    told = [_words(view, first, lang)]
    for idea in rest:
        is_fresh = idea.key != first.key and {idea.card, idea.other} - {first.card, first.other, None}
        if is_fresh and 2 * idea.weight >= first.weight and len(told[0] + _words(view, idea, lang)) <= _ROOM:
            return [*told, _words(view, idea, lang)]
    return told


def _chances(view: View, advice: Advice, other: Advice, lang: str) -> str:
    win, other_win = _win(advice), _win(other)
    key = decided([advice, other]) or ("equal" if is_equal(advice, other) or win == other_win else "better")
    values = {"player": view.players[view.to_move or 0], "other": decision_label(view, other.move, lang)}
    return say(f"reason.{key}", lang, win=win, other_win=other_win, **values)


def reason(view: View, advice: Advice, other: Advice | None, lang: str) -> str:
    """Why a move is better than another. If the other is the better, it is that one's reason."""
    if other is None:
        return say("reason.only", lang, player=view.players[view.to_move or 0], win=_win(advice))
    if (other.win.parts, other.points.parts) > (advice.win.parts, advice.points.parts):
        key = "reason.also" if is_equal(other, advice) else "reason.instead"
        return say(key, lang, move=decision_label(view, other.move, lang), why=reason(view, other, advice, lang))
    scene = Scene(view, advice)
    if found := ideas_for(view, advice, other):
        told = _told(view, found, lang)
    else:
        told = [say("reason.little" if is_equal(advice, other) else "reason.subtle", lang)]
    if scene.trap >= OFTEN:
        told.append(say("reason.trap", lang, chance=round(100 * scene.trap)))
    elif scene.move.is_placement and scene.card.kind is not Card.AMBUSH:
        dangers = [threat for threat in scene.threats(scene.card) if scene.fell(scene.card, threat) >= LIKELY]
        told += [
            say("reason.exposed", lang, card=scene.card.kind, whom=_who(view, threat, lang)) for threat in dangers[:1]
        ]
    return " ".join([*told, _chances(view, advice, other, lang)])


def of_move(view: View, ranked: Sequence[Advice], advice: Advice, lang: str) -> str:
    """A move's reason among all that were weighed. Hints, reviews and retries all give this one."""
    return reason(view, advice, foil(view, ranked) if advice is ranked[0] else ranked[0], lang)


def of_judgement(item: Judgement, lang: str) -> str:
    return of_move(item.view, item.ranked, item.made, lang) if item.made else ""


def theme(item: Judgement) -> str:
    """One of THEMES for a mistake, and else nothing."""
    if item.verdict != "mistake" or not (item.best and item.made):
        return ""
    key = next((idea.key for idea in ideas_for(item.view, item.best, item.made)), "")
    if key in ("trap", "trap-sure", "only-traps"):
        return "trap"
    if item.view.round == item.view.rules.rounds:
        return "ending"
    if key.startswith(_EXPOSING):
        return "exposed"
    if key.startswith("bait"):
        return "bait"
    if item.move.is_placement:
        return "card"
    return {Action.REVEAL: "early", Action.WAIT: "late"}.get(item.move.action, "target")


def _blow(view: View, made: Advice, after: View, lang: str) -> str:
    """The worst that befell the player between two views."""
    events = after.log[len(view.log) :]
    for event in (event for event in events if event.kind is EventKind.ELIMINATE and event.other in made.stories):
        target, story = after.cards[event.other], made.stories[event.other]
        names = {"who": card_label(after, event.other, lang), "attacker": card_label(after, event.card, lang)}
        if event.player == view.seat != target.owner and target.kind is Card.AMBUSH:
            return say("luck.trap", lang, chance=_percent(story.ambush, made.win.n), **names)
        if target.owner == view.seat != event.player and target.kind is not Card.AMBUSH:
            return say("luck.fell", lang, chance=_percent(story.fell, made.win.n), **names)
    earned: dict[int, int] = {}
    for change in changes(events):
        if change.player != view.seat and change.card >= 0:
            earned[change.card] = earned.get(change.card, 0) + change.points
    if not earned:
        return say("luck.others", lang)
    card = max(earned, key=earned.__getitem__)
    return say("luck.earned", lang, who=card_label(after, card, lang), n=earned[card])


def of_luck(item: Judgement, lang: str) -> str:
    """What went wrong after a sound move."""
    if not (item.unlucky and item.made and item.after) or item.chance_after is None:
        return ""
    values = {"before": _win(item.made), "after": _percent(item.chance_after, PARTS)}
    blow = _blow(item.view, item.made, item.after, lang)
    return say("luck.fall", lang, blow=blow, player=item.view.players[item.view.seat], **values)
