"""A game gone through again, for a row on each card and each decision. `Games` describes the fields."""

from dataclasses import dataclass
from enum import IntEnum, auto

from ..bots.dealing import lay_out
from ..bots.outcome import lead
from ..engine.abilities import ability
from ..engine.names import NONE, Action, Card, EventKind, Phase, Rule
from ..engine.state import EVENT_SIZE, State
from ..engine.table import height, owns
from ..engine.turns import advance, apply, decider, decode, legal_moves, to_move


class Place(IntEnum):
    """The first three are the actions that place a card."""

    FRONT = 0
    BACK = auto()
    STACK = auto()
    FIRST = auto()
    SET_UP = auto()


class Fate(IntEnum):
    FACE_DOWN = 0
    FACE_UP = auto()
    SPENT = auto()
    SPRUNG = auto()
    ELIMINATED = auto()
    AMBUSHED = auto()
    CORRECTED = auto()


@dataclass(slots=True)
class CardLine:
    player: int = 0
    number: int = 0
    card: int = 0
    round: int = 0
    step: int = 0
    place: int = 0
    position: int = 0
    waits: int = 0
    revealed: int = 0
    fate: int = 0
    left: int = 0
    attacker: int = 0
    attacker_player: int = 0
    earned: int = 0
    from_waiting: int = 0
    from_doubling: int = 0
    from_heir: int = 0
    from_lord: int = 0
    from_spy: int = 0
    from_eliminating: int = 0
    from_ambush: int = 0
    lost: int = 0
    lying: int = 0


@dataclass(slots=True)
class MoveLine:
    step: int = 0
    round: int = 0
    player: int = 0
    action: int = 0
    options: int = 0
    number: int = 0
    card: int = 0
    ability: int = 0
    position: int = 0
    points: int = 0
    target: int = 0
    target_number: int = 0
    target_player: int = 0
    target_position: int = 0
    target_face_up: int = 0
    target_points: int = 0
    to: int = 0
    score: int = 0
    lead: int = 0
    length: int = 0
    covers: int = 0
    own_neighbours: int = 0
    rival_neighbours: int = 0
    face_up_neighbours: int = 0
    rival_ends: int = 0
    heirs: int = 0
    threats: int = 0


def begin_card(state: State, line: CardLine, position: int, card: int, place: int, step: int) -> None:
    """The line's counts must be 0."""
    line.player = state.owner[card]
    line.number = card + 1
    line.card = state.kind[card]
    line.round = state.round
    line.step = step
    line.place = place
    line.position = position + 1
    line.fate = Fate.FACE_UP if state.face_up[card] else Fate.FACE_DOWN
    line.revealed = NONE
    line.left = NONE
    line.attacker = NONE
    line.attacker_player = NONE


def credit(line: CardLine, rule: int, amount: int) -> None:
    """Book what the bank pays under its source."""
    if rule == Rule.CONSPIRACY:
        line.from_doubling += amount
    elif rule == Rule.HEIR:
        line.from_heir += amount
    elif rule == Rule.LORD:
        line.from_lord += amount
    elif rule == Rule.ELIMINATE:
        line.from_eliminating += amount
    elif rule == Rule.AMBUSH:
        line.from_ambush += amount
    else:
        raise NotImplementedError("credit has no case for this rule")


def read_events(state: State, cards: list[CardLine]) -> None:
    """Take a step's events out of the log, and onto their cards' lines."""
    for at in range(0, state.logged * EVENT_SIZE, EVENT_SIZE):
        kind, rule, card, amount = state.log[at], state.log[at + 1], state.log[at + 3], state.log[at + 5]
        if card == NONE:
            continue
        line = cards[card]
        if kind == EventKind.DEPOSIT:
            line.waits += 1
        elif kind == EventKind.TURN:
            line.revealed = state.round
            line.fate = Fate.FACE_UP
        elif kind == EventKind.COLLECT:
            line.from_waiting += amount
        elif kind == EventKind.STEAL:
            line.from_spy += amount
        elif kind == EventKind.PAY:
            credit(line, rule, amount)
        elif kind == EventKind.LOSE:
            line.lost += amount
        elif kind == EventKind.DISCARD:
            line.fate = Fate.AMBUSHED if rule == Rule.AMBUSH else Fate.SPENT
            line.left = state.round
        elif kind == EventKind.ELIMINATE:
            target = cards[state.log[at + 4]]
            is_sprung = target.card == Card.AMBUSH and target.player != line.player
            target.fate = Fate.SPRUNG if is_sprung else Fate.ELIMINATED
            target.left = state.round
            target.attacker = line.card
            target.attacker_player = line.player
    state.logged = 0


def note_card(state: State, line: MoveLine, at: int) -> None:
    """The top card of a position, and what lies around it. All but its kind is public."""
    card = state.row[at]
    line.number = card + 1
    line.card = state.kind[card]
    line.position = at + 1
    line.points = state.points[card]
    line.length = state.length
    line.covers = height(state, at) - 1
    for position in range(state.length):
        if position == at:
            continue
        other = state.row[position]
        is_rival = not owns(state, line.player, position)
        is_beside = abs(position - at) == 1
        shown = state.kind[other] if state.face_up[other] else NONE
        is_aimed = (shown == Card.SOLDIER and is_beside) or (shown == Card.ARCHER and at in (0, state.length - 1))
        line.own_neighbours += is_beside and not is_rival
        line.rival_neighbours += is_beside and is_rival
        line.face_up_neighbours += is_beside and shown != NONE
        line.rival_ends += is_rival and position in (0, state.length - 1)
        line.heirs += shown == Card.HEIR
        line.threats += is_rival and is_aimed


def note_move(state: State, line: MoveLine, move: int, scratch: list[int]) -> None:
    """All that is known before the move is made. A card that it places is noted after."""
    action, first, second = decode(move)
    line.round = state.round
    line.player = decider(state)
    line.action = action
    line.options = legal_moves(state, scratch)
    line.score = state.score[line.player]
    line.lead = lead(state, line.player)
    line.ability = ability(state) if action > Action.REVEAL else NONE
    line.to = second + 1 if action == Action.MOVE else NONE
    if action > Action.STACK:
        note_card(state, line, state.at)
    at = second if action == Action.STACK else first if action > Action.REVEAL else NONE
    if at == NONE:
        line.target = line.target_number = line.target_player = NONE
        line.target_position = line.target_face_up = line.target_points = NONE
        return
    target = state.row[at]
    line.target = state.kind[target]
    line.target_number = target + 1
    line.target_player = state.owner[target]
    line.target_position = at + 1
    line.target_face_up = state.face_up[target]
    line.target_points = state.points[target]


def note_placement(state: State, line: MoveLine, move: int, cards: list[CardLine]) -> None:
    action, _kind, stack = decode(move)
    at = 0 if action == Action.FRONT else state.length - 1 if action == Action.BACK else stack
    is_first = state.length == 1 and action != Action.STACK
    note_card(state, line, at)
    begin_card(state, cards[state.row[at]], at, state.row[at], Place.FIRST.value if is_first else action, line.step)


def tabulate(
    state: State, step: int, encoded: list[int], cards: list[CardLine], moves: list[MoveLine], scratch: list[int]
) -> None:
    """Play an encoded game's moves from a position that was laid out at `step`, and fill in blank lines."""
    state.logging = 1
    for position in range(state.length):
        card = state.row[position]
        while card != NONE:
            begin_card(state, cards[card], position, card, Place.SET_UP.value, step)
            card = state.under[card]
    turn = 0
    while state.phase != Phase.OVER:
        if to_move(state) == NONE:
            advance(state)
        elif turn == len(encoded):
            break
        else:
            line, move = moves[turn], encoded[turn]
            line.step = step
            note_move(state, line, move, scratch)
            apply(state, move)
            if line.action <= Action.STACK:
                note_placement(state, line, move, cards)
            turn += 1
        read_events(state, cards)
        step += 1
    for card in range(state.cards):
        cards[card].earned = state.earned[card]
        cards[card].lying = state.points[card]


def tabulate_games(
    position: State,
    state: State,
    encoded_games: list[int],
    ends: list[int],
    cards: list[CardLine],
    moves: list[MoveLine],
    scratch: list[int],
) -> None:
    """`tabulate` for encoded games that lie one after another, each up to its end."""
    at = card = move = 0
    for end in ends:
        at = lay_out(position, state, encoded_games, at)
        tabulate(state, 0, encoded_games[at:end], cards[card:], moves[move:], scratch)
        card += state.cards
        move += end - at
        at = end
