"""Why one move is better than another, in words: what it does, the idea on the board, and then the chances."""

from collections.abc import Sequence

from ..engine.ledger import changes
from ..engine.moves import Move
from ..engine.names import Card, EventKind
from ..engine.view import SeenCard, View
from ..intervals import PARTS
from ..text import say
from ..text.narration import card_label, decision_label, destination, owned_label
from .clues import is_among_equals
from .hints import Advice, decided, is_equal
from .ideas import LIKELY, OFTEN, Idea, ideas
from .reviews import Judgement
from .scene import Scene

_COMPARED = 6  # So many of the moves that are clearly worse are tried for one that shows the best move's point.
_ROOM = 150  # The letters that two ideas may take.
# The ideas that tell what is wrong with the other move, and so can't be the first thing said of this one.
_OBJECTIONS = (
    *("exposed", "would-cover", "would-bury", "only-own-there", "conspiracy-late", "fires-once", "idle-trap"),
    *("heir-blocked", "lord-alone", "nothing-to-copy", "nobody-to-rob", "only-own", "no-target", "only-traps"),
    *("trap", "trap-sure", "own-trap", "rob-self", "empty-purse", "copy-idle", "copy-own"),
)


def _percent(count: int, n: int) -> int:
    """0 and 100 mean never and always."""
    rounded = (200 * count + n) // (2 * n)  # A half goes up.
    return rounded if count in (0, n) else min(max(rounded, 1), 99)


def _win(advice: Advice) -> int:
    return _percent(advice.win.total, advice.win.n * advice.win.unit)


def ideas_for(view: View, advice: Advice, other: Advice) -> list[Idea]:
    return ideas(Scene(view, advice), Scene(view, other))


def compared_with(view: View, ranked: Sequence[Advice]) -> Advice | None:
    """What to set the best move against: the next that is clearly worse, if possible for the card's own sake."""
    best, *others = ranked
    worse = [other for other in others if not is_equal(best, other)][:_COMPARED] or others[-1:]
    card = Scene(view, best).card

    def merit(other: Advice) -> int:
        """Best if the main idea is about the card that moves, and worst if there is none."""
        found = ideas_for(view, best, other)
        return 0 if not found else 2 if found[0].card == card else 1

    return max(worse, key=merit, default=None)


def _who(view: View, card: SeenCard | None, lang: str) -> str:
    if card is None:
        return ""
    label = owned_label(view.players[card.owner], card.kind, lang)
    position = view.position_of(card.number) if card.kind is Card.UNKNOWN else None
    key = "reason.now-at" if view.resolving is None else "reason.at"  # A placement at the front renumbers the row.
    return say(key, lang, who=label, position=position) if position else label


def _place(view: View, move: Move, lang: str) -> str:
    """Where a placement puts its card, as the start of a sentence."""
    if not move.is_placement:
        return ""
    return say(f"placed.{move.action.name.lower() if view.row else 'first'}", lang, position=move.position)


def _words(scene: Scene, other_move: Move, idea: Idea, lang: str) -> str:
    view, card, other = scene.view, idea.card, idea.other or idea.card
    return say(
        f"idea.{idea.key}",
        lang,
        own=_who(view, scene.card, lang),
        who=_who(view, card, lang),
        whom=_who(view, idea.other, lang),
        there=_place(view, other_move, lang),
        player=view.players[scene.seat],
        owner=view.players[card.owner] if card else "",
        other=view.players[other.owner] if other else "",
        n=idea.n,
        rules=view.rules,
        loss="" if other and other.kind is Card.ASSASSINATION else say("idea.attacker-lost", lang),
    )


def _plainly(scene: Scene, lang: str) -> str:
    """What a move does by the rules alone."""
    view, move = scene.view, scene.move
    if move.is_placement:
        key = "unknown" if move.card is Card.UNKNOWN else str(move.card.rule)
    else:
        key = move.action.name.lower()
    return say(
        f"does.{key}",
        lang,
        who=_who(view, scene.card, lang),
        whom=_who(view, scene.target, lang),
        there=_place(view, move, lang),
        where=destination(view, move.position, move.to, lang) if move.to else "",
        player=view.players[scene.seat],
        rules=view.rules,
    )


def _told(scene: Scene, other_move: Move, found: Sequence[Idea], lang: str) -> list[str]:
    """What the move does, and then the weightiest idea if that is another, or else one that adds something."""
    words = {idea: _words(scene, other_move, idea, lang) for idea in found}
    placed = _who(scene.view, scene.card, lang) if scene.move.is_placement else ""
    of_this_move = [idea for idea in found if idea.key not in _OBJECTIONS and placed in words[idea]]
    lead = words[of_this_move[0]] if of_this_move else _plainly(scene, lang)
    if not found:
        return [lead]
    first, *rest = found
    if words[first] != lead:
        fits = len(lead + words[first]) <= _ROOM
        return [lead if fits else _plainly(scene, lang), words[first]]
    for idea in rest:
        is_fresh = idea.key != first.key and {idea.card, idea.other} - {first.card, first.other, None}
        if is_fresh and 2 * idea.weight >= first.weight and len(lead + words[idea]) <= _ROOM:
            return [lead, words[idea]]
    return [lead]


def _given(view: View, lang: str) -> str:
    """Whose play a chance stands for."""
    if is_among_equals(view):
        return say("reason.among-equals", lang)
    rivals = (bot for seat, bot in enumerate(view.bots) if seat != view.to_move)
    return say("reason.against-bots" if all(rivals) else "reason.people-and-bots", lang)


def _chances(view: View, advice: Advice, other: Advice, lang: str) -> str:
    win, other_win = _win(advice), _win(other)
    key = decided([advice, other]) or ("equal" if is_equal(advice, other) or win == other_win else "better")
    values = {"player": view.players[view.to_move or 0], "other": decision_label(view, other.move, lang)}
    return say(f"reason.{key}", lang, win=win, other_win=other_win, given=_given(view, lang), **values)


def reason(view: View, advice: Advice, other: Advice | None, lang: str) -> str:
    """Why a move is better than another. If the other is the better, it is that one's reason."""
    if other is None:
        player = view.players[view.to_move or 0]
        return say("reason.only", lang, player=player, win=_win(advice), given=_given(view, lang))
    if (other.win.parts, other.points.parts) > (advice.win.parts, advice.points.parts):
        key = "reason.also" if is_equal(other, advice) else "reason.instead"
        return say(key, lang, move=decision_label(view, other.move, lang), why=reason(view, other, advice, lang))
    scene, found = Scene(view, advice), ideas_for(view, advice, other)
    told = _told(scene, other.move, found, lang)
    if not found:
        told.append(say("reason.little" if is_equal(advice, other) else "reason.subtle", lang))
    if scene.trap >= OFTEN:
        told.append(say("reason.trap", lang, chance=round(100 * scene.trap)))
    elif scene.move.is_placement and scene.card.kind not in (Card.AMBUSH, Card.UNKNOWN):
        dangers = [threat for threat in scene.threats(scene.card) if scene.fell(scene.card, threat) >= LIKELY]
        told += [
            say("reason.exposed", lang, card=scene.card.kind, whom=_who(view, threat, lang)) for threat in dangers[:1]
        ]
    return " ".join([*told, _chances(view, advice, other, lang)])


def of_move(view: View, ranked: Sequence[Advice], advice: Advice, lang: str) -> str:
    """A move's reason among all that were weighed. Hints, reviews and retries all give this one."""
    return reason(view, advice, compared_with(view, ranked) if advice is ranked[0] else ranked[0], lang)


def of_judgement(item: Judgement, lang: str) -> str:
    return of_move(item.view, item.ranked, item.made, lang) if item.made else ""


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
