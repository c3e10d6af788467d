"""The flow of a game: whose decision it is, what is legal, and one step at a time.

A step is a move (`apply`) or something automatic (`advance`). A move is one integer here: see `encode`.

Most moves are listed without a branch, which the processor would misguess: each is written, and counted if legal.
"""

from . import emit
from .abilities import ability, action_of, fire, has_target, may_pick, settles_own_points, use
from .names import BACK, FAMILY, FRONT, MOVE, NONE, OVER, PLACEMENT, RESOLUTION, REVEAL, STACK, WAIT, Rule
from .state import MAX_CARDS, MAX_MOVES, State
from .table import add_card, cards_in_row, collect, cover, deposit, insert, resolving, turn_up


def encode(action: int, first: int, second: int) -> int:
    """Pack a move. A placement has a kind and a position; an ability has its target and the Decree's destination."""
    return (action * 64 + first) * 64 + second


def decode(move: int) -> tuple[int, int, int]:
    return move >> 12, move >> 6 & 63, move & 63


def first_player(state: State) -> int:
    return (state.round - 1) % state.players


def placer(state: State) -> int:
    """The player who places next: clockwise from the first player."""
    player = state.round - 1 + state.at
    while player >= state.players:  # A division takes longer than the rest of a placement.
        player -= state.players
    return player


def to_move(state: State) -> int:
    """The player who has a decision to make, or NONE where the next step is automatic or the game is over."""
    if state.phase == PLACEMENT:
        return placer(state) if state.at < state.players else NONE
    if state.phase == OVER or state.at >= state.length:
        return NONE
    card = resolving(state)
    return state.owner[card] if not state.face_up[card] or has_target(state, ability(state)) else NONE


def decider(state: State) -> int:
    """`to_move`, but quicker, for where a decision is known to be due, as after `play` in a game that isn't over."""
    return placer(state) if state.phase == PLACEMENT else state.owner[resolving(state)]


def placements(state: State, kind: int, moves: list[int], count: int) -> int:
    """Add the ways to place one card to the `count` moves listed so far, and return the new count."""
    player = placer(state)
    moves[count] = encode(FRONT, kind, 0)
    count += 1
    if state.length:
        moves[count] = encode(BACK, kind, 0)
        count += 1
    if state.round > 1:
        on_first = encode(STACK, kind, 0)
        for position in range(state.length):
            moves[count] = on_first + position
            count += state.owner[state.row[position]] == player
    return count


def picks(state: State, kind: int, action: int, position: int, moves: list[int], count: int) -> int:
    """Add an ability's choices that pick one position to the `count` moves listed so far, and return the new count."""
    picking = encode(action, position, 0)
    if action != MOVE:
        moves[count] = picking
        return count + may_pick(state, kind, position)
    if may_pick(state, kind, position):
        lone = state.under[state.row[position]] == NONE
        for to in range(state.length if lone else state.length + 1):
            if not (lone and to == position):
                moves[count] = picking + to
                count += 1
    return count


def targets(state: State, moves: list[int]) -> int:
    """List the choices of the ability being used, and return their number."""
    kind = ability(state)
    action = action_of(kind)
    count = 0
    for position in range(state.length):
        count = picks(state, kind, action, position, moves, count)
    return count


def legal_moves(state: State, moves: list[int]) -> int:
    """Write the moves of the player to move into `moves`, which holds MAX_MOVES, and return their number."""
    if state.phase == PLACEMENT:
        hand = state.hand[placer(state)]
        spare = MAX_MOVES - MAX_CARDS  # Every card has the same places, so they are listed once, out of the way.
        places = placements(state, 0, moves, spare) - spare
        count, next_kind = 0, encode(0, 1, 0)
        for place in range(places):
            move, count = moves[spare + place], 0
            for kind in range(FAMILY):
                moves[count + place] = move + kind * next_kind
                count += places * (hand >> kind & 1)
        return count
    if state.face_up[resolving(state)]:
        return targets(state, moves)
    moves[0] = encode(WAIT, 0, 0)
    moves[1] = encode(REVEAL, 0, 0)
    return 2


def place(state: State, action: int, kind: int, position: int) -> None:
    player = placer(state)
    state.hand[player] &= ~(1 << kind)
    card = add_card(state, player, kind)
    if action == STACK:
        cover(state, card, position)
    else:
        insert(state, card, 0 if action == FRONT else state.length)
    emit.placed(state, card, action)
    state.at += 1


def reveal(state: State) -> None:
    """Turn the card being resolved, and take the points on it. Its ability is the next step."""
    card = resolving(state)
    turn_up(state, card)
    state.turned = 1
    emit.revealed(state, card)
    if not settles_own_points(state.kind[card]):
        collect(state, card, Rule.REVEAL)


def reach(state: State) -> None:
    """Log that a card which was already face up fires again."""
    if not state.turned and state.copied == NONE:
        emit.fired_again(state, resolving(state))


def apply(state: State, move: int) -> None:
    """Make a move, which must be legal."""
    action, first, second = decode(move)
    if action <= STACK:
        place(state, action, first, second)
    elif action == WAIT:
        deposit(state, resolving(state))
        state.at += 1
    elif action == REVEAL:
        reveal(state)
    else:
        reach(state)
        use(state, first, second)


def end_game(state: State) -> None:
    """The most points wins, then the most cards in the row. Players who are still tied share the win."""
    best = 0
    for player in range(state.players):
        best = max(best, state.score[player])
    tied = 0
    most = -1
    for player in range(state.players):
        if state.score[player] == best:
            tied += 1
            cards = cards_in_row(state, player)
            if cards > most:
                most = cards
                state.winners = 0
            if cards == most:
                state.winners |= 1 << player
    state.phase = OVER
    emit.game_ended(state, best, tied, most)


def advance(state: State) -> None:
    """Take one automatic step. Nobody may be to move, and the game may not be over."""
    if state.phase == PLACEMENT:
        state.phase = RESOLUTION
        state.at = 0
        emit.resolution_began(state)
    elif state.at < state.length:
        reach(state)
        fire(state)
    elif state.round < state.rounds:
        state.round += 1
        state.phase = PLACEMENT
        state.at = 0
        emit.round_began(state, first_player(state))
    else:
        end_game(state)


def settle(state: State) -> None:
    """Take the automatic steps up to the next decision or the end. The log holds one step, so logging must be off."""
    while state.phase != OVER and to_move(state) == NONE:
        advance(state)


def play(state: State, move: int) -> None:
    """Make a move and all the automatic steps after it."""
    apply(state, move)
    settle(state)
