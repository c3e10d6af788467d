"""Whole games between built-in bots, as one compiled loop."""

from ..bots.card_reading import observe, observe_layout
from ..bots.choice import MASTER, decide
from ..bots.dealing import LONGEST, lay_out
from ..bots.instinct import luck_of
from ..bots.outcome import share
from ..bots.workspace import Workspace
from ..engine.chance import below, deal, stream
from ..engine.names import MAX_PLAYERS, NONE, Phase
from ..engine.state import EVENT_SIZE, State
from ..engine.turns import advance, apply, decider, legal_moves, play, to_move

# A game's result: for each seat, these numbers. DEALT and KEPT have a bit for each kind in the hand.
SHARE, SCORE, DEALT, KEPT, SEAT_SIZE = 0, 1, 2, 3, 4
RESULT_SIZE = SEAT_SIZE * MAX_PLAYERS
# A game to play: its seed, its seating, and where its given moves end. Its whole length is filled in.
SEED, SEATING, GIVEN, LENGTH, JOB_SIZE = 0, 1, 2, 3, 4
SEAT_BITS = 3


def bot_at(seating: int, seat: int) -> int:
    """Which of a match's bots has a seat. A seating has SEAT_BITS for each, the first seat's lowest."""
    return seating >> SEAT_BITS * seat & (1 << SEAT_BITS) - 1


def new_game(state: State, players: int, hand: int, seed: int) -> None:
    """Deal anew, by the rules that the state has."""
    state.players = players
    state.round = 1
    state.phase = Phase.PLACEMENT
    state.at = 0
    state.copied = NONE
    state.turned = 0
    state.length = 0
    state.cards = 0
    state.winners = 0
    state.seed = seed
    for player in range(players):
        state.shown[player] = 0
    deal(state, hand)


def is_legal(state: State, work: Workspace, move: int) -> bool:
    for index in range(0 if state.phase == Phase.OVER else legal_moves(state, work.options)):
        if work.options[index] == move:
            return True
    return False


def luck_for(state: State, seed: int, turn: int, paired: int) -> int:
    """A decision's chance. In paired games it goes by the round and the card, so that two lines share what they can."""
    return luck_of(state, seed) if paired else stream(seed, turn)


def play_games(
    states: list[State],
    work: Workspace,
    tree: list[int],
    bots: list[int],
    paired: int,
    jobs: list[int],
    begun: list[int],
    encoded_games: list[int],
    out: list[int],
) -> None:
    """Finish the games that are `begun`, and fill `out` with their results.

    `states` are three to work in, then the position as it is laid out and at its first decision. The games go into
    `encoded_games`, unless that has room for only one. A game whose last given move is illegal is left empty.
    """
    state, seen, world, position, ready = states[0], states[1], states[2], states[3], states[4]
    players = len(bots)
    is_read = False
    for bot in bots:
        is_read = is_read or bot == MASTER
    given = written = 0
    for index in range(len(jobs) // JOB_SIZE):
        job = index * JOB_SIZE
        seed, seating, end = jobs[job + SEED], jobs[job + SEATING], jobs[job + GIVEN]
        if len(encoded_games) == LONGEST:
            written = 0
        began = written
        for at in range(given, end):
            encoded_games[written] = begun[at]
            written += 1
        first = lay_out(ready, state, encoded_games, began)
        if is_read:
            observe_layout(position, work)
        start = index * RESULT_SIZE
        for seat in range(players):
            out[start + seat * SEAT_SIZE + DEALT] = state.hand[seat]
            work.seated[seat] = bots[bot_at(seating, seat)]
        at, given = first, end
        while at < written or state.phase != Phase.OVER:
            if at == written:
                luck = luck_for(state, seed, at - first, paired)
                encoded_games[at] = decide(state, work.seated[decider(state)], luck, seen, work, world, tree)
                written += 1
            elif at == written - 1 and not is_legal(state, work, encoded_games[at]):
                written = began
                break
            if is_read:
                observe(state, work, encoded_games[at])
            play(state, encoded_games[at])
            at += 1
        jobs[job + LENGTH] = written - began
        for seat in range(players):
            out[start + seat * SEAT_SIZE + SHARE] = share(state, seat)
            out[start + seat * SEAT_SIZE + SCORE] = state.score[seat]
            out[start + seat * SEAT_SIZE + KEPT] = state.hand[seat]


def trace(state: State, moves: list[int], players: int, hand: int, seed: int, out: list[int]) -> int:
    """Play a random game, writing all its events to `out`. Returns their length. This compares the two forms."""
    new_game(state, players, hand, seed)
    state.logging = 1
    length = 0
    while state.phase != Phase.OVER:
        state.logged = 0
        if to_move(state) == NONE:
            advance(state)
        else:
            apply(state, moves[below(state, legal_moves(state, moves))])
        for index in range(state.logged * EVENT_SIZE):
            out[length] = state.log[index]
            length += 1
    return length
