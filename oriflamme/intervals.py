"""95% intervals, without NumPy, since the site has none."""

from dataclasses import dataclass
from math import nan, sqrt

Z = 1.96
SHARES = 60  # A win in parts that any number of players can split evenly.
PARTS = 10**6  # Of a win or a point. What is decided from an estimate is decided in these.


_STUDENT = (nan, nan, 12.706, 4.303, 3.182, 2.776, 2.571, 2.447, 2.365)  # By the number of values.
_POISSON = (0, 0.0513, 0.355, 0.818)  # One-sided 95% lower bounds for 0 to 3 events.


def student(count: float) -> float:
    """What takes Z's place for a mean of so many values."""
    if count < len(_STUDENT):
        return _STUDENT[int(count)]
    return Z + (Z**3 + Z) / (4 * (count - 1)) + (5 * Z**5 + 16 * Z**3 + 3 * Z) / (96 * (count - 1) ** 2)


def wilson(share: float, trials: float) -> tuple[float, float]:
    """Wilson's interval. It misses too often within three events of either end, where Poisson's bound is used."""

    def lower(share: float) -> float:
        events = share * trials
        bound = (events + Z * Z / 2 - Z * sqrt(max(0, events * (1 - share)) + Z * Z / 4)) / (trials + Z * Z)
        if 0 <= events <= 3:
            whole = min(int(events), 2)
            bound = min(bound, (_POISSON[whole] + (events - whole) * (_POISSON[whole + 1] - _POISSON[whole])) / trials)
        return max(0.0, min(bound, share))

    return (lower(share), 1 - lower(1 - share)) if trials > 0 else (nan, nan)


@dataclass(frozen=True, slots=True)
class Estimate:
    """A mean over `n` games, from the sum of their results and of those results' squares."""

    n: int
    total: int
    squares: int
    unit: int = 1  # The result that stands for 1.
    spread: int = 0  # The `noise` that separate searches show, where the games came from several.

    @staticmethod
    def of_wins(n: int, shares: int, squares: int) -> "Estimate":
        return Estimate(int(n), int(shares), int(squares), SHARES)

    @property
    def parts(self) -> int:
        """The mean, in PARTS."""
        return self.total * PARTS // (self.n * self.unit)

    @property
    def noise(self) -> int:
        """The square of the mean's standard error, in PARTS."""
        variance = (self.n * self.squares - self.total**2) * PARTS**2 // (self.n * self.unit) ** 2
        return max(self.spread, variance // max(1, self.n - 1))

    @property
    def mean(self) -> float:
        return self.total / (self.n * self.unit)

    @property
    def error(self) -> float:
        """The mean's standard error."""
        return sqrt(self.noise) / PARTS

    @property
    def wilson(self) -> tuple[float, float]:
        """The 95% interval of a mean of wins. Shared wins only make it cautious."""
        variance = max(0.0, self.mean * (1 - self.mean))
        return wilson(self.mean, min(self.n, variance * PARTS**2 / self.spread) if self.spread and variance else self.n)
