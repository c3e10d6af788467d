"""The learned weights. A row is one fact about a decision, and has a weight for each kind of card.

A weight is in 256ths of a doubling: adding 256 to a move's score makes it twice as likely.
"""

import json
import zlib
from array import array
from enum import IntEnum
from math import prod
from pathlib import Path
from sys import byteorder
from typing import Any

from ..engine.names import FAMILY, MAX_PLAYERS, MIN_PLAYERS
from ..engine.rules import STANDARD
from ..records import shipped
from ..text import OriflammeError

FILE = shipped.DATA / "weights.bin"  # The policy.
STYLES_FILE = shipped.DATA / "styles.bin"  # The tables that `styles.py` tells of.

# How many values each fact has. `features` works them out.
ROUNDS = STANDARD.rounds  # They count back from the last, and a longer game's first ones are alike.
FEW = 4  # A count, of which 3 and more are alike.
POINTS = 6
PLACES = 3  # The front, the back, or neither.
SIZES = MAX_PLAYERS - MIN_PLAYERS + 1
STAGES = 3  # Rounds 1 to 4, round 5, and the last.
LEADS = 7
MINE, RIVAL, HIDDEN = 1, 2 * FAMILY + 2, 3 * FAMILY + 2  # Where each sort of code begins. Code 0 is no card.
CODES = HIDDEN + 2 * FEW
ARCHERS = 6
TWINS = 12
PRIZES = 4 * FEW
THREATS = 12
ROLES = 11

SHAPES: list[tuple[int, ...]] = []


def _rows(*shape: int) -> int:
    """Set aside a row for each combination of some facts, and return the first."""
    SHAPES.append(shape)
    return sum(map(prod, SHAPES[:-1]))


class Fact(IntEnum):
    """The first row of each sort of fact."""

    PLACE_ROUND = _rows(PLACES, ROUNDS, SIZES)
    PLACE_TURN = _rows(PLACES, ROUNDS, MAX_PLAYERS)
    PLACE_ARCHERS = _rows(PLACES, PLACES, ARCHERS, FEW)
    PLACE_TWINS = _rows(TWINS, ROUNDS)
    PLACE_BEFORE = _rows(2, CODES, ROUNDS)
    PLACE_BEHIND = _rows(2, CODES, ROUNDS)
    PLACE_COVERED = _rows(CODES, ROUNDS)
    PLACE_SHELTER = _rows(CODES, THREATS)
    PLACE_BURIED = _rows(POINTS, ROUNDS)
    PLACE_FAMILY = _rows(FEW, ROUNDS)
    PLACE_SECOND = _rows(2, CODES)
    PLACE_FAR_END = _rows(2, CODES)
    PLACE_LEAD = _rows(LEADS, ROUNDS)
    PLACE_PRIZE = _rows(PRIZES, ROUNDS)
    PLACE_SHOWN = _rows(PLACES, 4, ROUNDS)
    PLACE_HAND = _rows(16, ROUNDS)
    TURN_ROUND = _rows(POINTS, ROUNDS, SIZES)
    TURN_BEFORE = _rows(CODES, STAGES)
    TURN_BEHIND = _rows(CODES, STAGES)
    TURN_UNDER = _rows(CODES, STAGES)
    TURN_FRONT = _rows(CODES, STAGES)
    TURN_BACK = _rows(CODES, STAGES)
    TURN_ARCHERS = _rows(PLACES, ARCHERS, FEW)
    TURN_TWINS = _rows(TWINS, ROUNDS)
    TURN_THREAT = _rows(THREATS, FEW, STAGES)
    TURN_FAMILY = _rows(FEW, ROUNDS)
    TURN_LEAD = _rows(LEADS, ROUNDS, POINTS)
    TURN_PRIZE = _rows(PRIZES, ROUNDS)
    TURN_SHOWN = _rows(4, ROUNDS)
    AIM_ROUND = _rows(CODES, ROUNDS)
    AIM_ACTED = _rows(CODES, 3, STAGES)
    AIM_RIVAL = _rows(2, LEADS, ROUNDS)
    AIM_PURSE = _rows(FEW, SIZES)
    AIM_UNDER = _rows(2, CODES, STAGES)
    AIM_TWINS = _rows(CODES, TWINS)
    AIM_ATTACKER = _rows(CODES, 4)
    AIM_POINTS = _rows(POINTS, ROUNDS, 2, 2)
    AIM_PLACE = _rows(CODES, PLACES, ARCHERS)
    AIM_BEYOND = _rows(2, CODES)
    AIM_SHOWN = _rows(CODES, 8)
    AIM_OTHER = _rows(FAMILY, CODES)
    LAND_TURN = _rows(CODES, 4, STAGES)
    LAND_PLACE = _rows(CODES, PLACES, ARCHERS)
    LAND_BEFORE = _rows(CODES, ROLES)
    LAND_BEHIND = _rows(CODES, ROLES)
    FOUND_ROUND = _rows(POINTS, ROUNDS, 2)
    FOUND_BEFORE = _rows(FEW, CODES)
    FOUND_BEHIND = _rows(FEW, CODES)
    FOUND_ARCHERS = _rows(FEW, PLACES, ARCHERS)
    FOUND_TWINS = _rows(FEW, TWINS)


ROWS = sum(map(prod, SHAPES))
TABLE = ROWS * FAMILY  # The weights of one way of choosing. They lie one after another, and are named by their starts.
POLICY = 0


def pack(weights: "array[int]", about: dict[str, Any]) -> bytes:
    """The file's bytes: zlib over a line of JSON and the weights, as little-endian 16-bit integers."""
    little = array("h", weights)
    if byteorder == "big":
        little.byteswap()
    return zlib.compress(json.dumps({**about, "shapes": SHAPES}).encode() + b"\n" + little.tobytes(), 9)


def unpack(path: Path, tables: int) -> tuple["array[int]", dict[str, Any]]:
    """A file's weights, and how they were made."""
    try:
        line, _, data = zlib.decompress(path.read_bytes()).partition(b"\n")
        about, weights = json.loads(line), array("h", data)
    except (OSError, ValueError, zlib.error) as error:
        raise OriflammeError("weights", file=path) from error
    if len(weights) != tables * TABLE or about["shapes"] != json.loads(json.dumps(SHAPES)):
        raise OriflammeError("weights", file=path)
    if byteorder == "big":
        weights.byteswap()
    return weights, about
