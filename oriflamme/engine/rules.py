"""The numbers that a table may change, as one value."""

from dataclasses import dataclass, field, fields
from operator import attrgetter

from .names import FAMILY

PRESETS = ("2019", "revised")
MAX_ROUNDS = FAMILY  # A round takes a card from each hand.
MAX_PAY = 9


@dataclass(frozen=True, eq=False, repr=False)
class Rules:
    """`records.rules` has the public form, which is checked. Each number but `hand` has a field in `State` too."""

    preset: str = PRESETS[0]
    rounds: int = field(default=6, metadata={"least": 1, "most": MAX_ROUNDS})
    hand: int = field(default=7, metadata={"most": FAMILY})
    start: int = 1
    wait: int = 1
    eliminate: int = 1
    heir: int = 2
    lord: int = 1
    spy: int = 1
    ambush: int = 4
    conspiracy: int = 2

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Rules) and _values_of(self) == _values_of(other)

    def __hash__(self) -> int:
        return hash(_values_of(self))

    def __str__(self) -> str:
        return ", ".join([self.preset, *(f"{name} {number}" for name, number in sorted(self.changes.items()))])

    def __repr__(self) -> str:
        return f"Rules({str(self)!r})"

    @property
    def revised(self) -> bool:
        return self.preset == "revised"

    @property
    def changes(self) -> dict[str, int]:
        """The house rules: the numbers that have to be named."""
        usual = vars(STANDARD) | {"hand": usual_hand(self.rounds)}
        return {name: getattr(self, name) for name in NUMBERS if getattr(self, name) != usual[name]}

    @property
    def aside(self) -> int:
        """The cards of a family that aren't dealt."""
        return FAMILY - self.hand

    @property
    def left_over(self) -> int:
        """The cards in each hand at the end."""
        return self.hand - self.rounds

    @property
    def growth(self) -> int:
        """What one wait adds to a Conspiracy's pay."""
        return self.wait * self.conspiracy

    @property
    def three_pay(self) -> int:
        """What a Conspiracy with 3 points on it pays, which is its rule's example."""
        return 3 * self.conspiracy

    def allowed(self, name: str) -> range:
        limits = next(number.metadata for number in fields(self) if number.name == name)
        return range(self.rounds if name == "hand" else limits.get("least", 0), limits.get("most", MAX_PAY) + 1)


def usual_hand(rounds: int) -> int:
    return min(rounds + 1, FAMILY)


NUMBERS = tuple(number.name for number in fields(Rules) if number.type is int)
STANDARD = Rules()
_values_of = attrgetter("preset", *NUMBERS)
