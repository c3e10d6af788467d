"""The figures of `charts` as our own SVG, for a browser that has no plotly. Both take their keys from here."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from itertools import cycle

from ..drawing import art, svg
from ..drawing.layout import NARROW
from ..drawing.lettering import cut, length, wrap
from ..engine.ledger import SOURCES
from ..engine.names import ROUNDS, Card
from ..engine.view import View
from ..game import Game, Seat
from ..text import say
from ..text.catalogue import card_name
from . import rows

FATES = {
    "lying": svg.GOLD,
    "collected": "#7fd1b4",
    "doubled": "#8cc7ee",
    "forfeited": "#e3aacb",
    "lost": "#f0a07c",
    "left": "#cfc8b8",
    "corrected": "#ffffff",
}
SOURCE_COLOURS = dict(zip(SOURCES, cycle((svg.SERIES[-1], *svg.SERIES[:-1]))))
_EDGE, _LABELS = 12, 230  # The margin, and a wide figure's column of labels.


def card_label(view: View, number: int, lang: str) -> str:
    card = view.cards[number - 1]
    name = say("board.face-down", lang) if card.kind is Card.UNKNOWN else card_name(card.kind, lang)
    return f"{number}. {view.players[card.owner]}: {name}"


class _Sheet:
    """A figure, drawn from the top down. A narrow one has each label above its line, and a wide one beside it."""

    def __init__(self, title: str, width: int) -> None:
        self.width, self.y = width, 6
        self.is_narrow = width == NARROW
        self.left = _EDGE if self.is_narrow else _EDGE + _LABELS
        self.parts: list[str] = []
        self.spoken = [title]
        for words in wrap(title, 15, width - 2 * _EDGE, bold=True):
            self.y += 20
            self.parts.append(svg.text(words, _EDGE, self.y, 15, anchor="start", bold=True))

    def legend(self, colours: Mapping[str, str]) -> None:
        x = float(self.width)
        for name, colour in colours.items():
            label = cut(name, 12, self.width - 2 * _EDGE - 30)
            if x + (taken := length(label, 12) + 30) > self.width:
                x, self.y = _EDGE, self.y + 20
            self.parts.append(svg.rect(x, self.y - 10, 11, 11, colour, 2, stroke=svg.SOFT))
            self.parts.append(svg.text(label, x + 16, self.y, 12, svg.SOFT, anchor="start"))
            x += taken

    def line(self, label: str, said: str) -> float:
        """Begin a line, and return the height of its middle."""
        self.spoken.append(f"{label}: {said}.")
        self.parts.append(svg.stroke(f"M{_EDGE} {self.y + 9}H{self.width - _EDGE}", svg.LINE, 0.6))
        self.y += 28
        room = self.width - 2 * _EDGE if self.is_narrow else _LABELS - 8
        self.parts.append(svg.text(cut(label, 13, room), _EDGE, self.y, 13, anchor="start"))
        self.y += 22 * self.is_narrow
        return self.y - 5

    def drawn(self) -> str:
        height = self.y + 16
        back = svg.rect(0, 0, self.width, height, svg.TABLE, 12)
        return svg.document(self.width, height, " ".join(self.spoken), [back, *self.parts])


def points(game: Game, seat: Seat, step: int, lang: str, width: int) -> str:
    """The points that each card held, round by round, and their fate."""
    view, sheet = game.view(seat, step), _Sheet(say("chart.points", lang), width)
    cards = defaultdict(list)
    for row in rows.card_rounds(game, seat, step):
        if row.lying + row.taken:
            cards[row.number].append(row)
    pitch = 27 if sheet.is_narrow else 62
    xs = {now: sheet.left + pitch * (now - 0.5) for now in range(1, ROUNDS + 1)}
    fates_x = sheet.left + pitch * ROUNDS + 8
    sheet.y += 24
    sheet.parts += [svg.text(now, x, sheet.y, 12, svg.SOFT) for now, x in xs.items()]
    heading_x, anchor = (fates_x, "start") if sheet.is_narrow else (sheet.left - 8, "end")
    sheet.parts.append(svg.text(say("board.round", lang), heading_x, sheet.y, 12, svg.SOFT, anchor=anchor))
    for number, own in cards.items():
        fate, held = say(f"fate.{own[0].fate}", lang), {row.round: row.lying + row.taken for row in own}
        said = [say("chart.held", lang, round=now, points=amount) for now, amount in held.items()]
        y = sheet.line(card_label(view, number, lang), ", ".join([*said, fate]))
        for now, amount in held.items():
            disc = svg.rect(xs[now] - 11, y - 11, 22, 22, FATES[own[0].fate], 11, stroke=svg.CARD_INK)
            sheet.parts.append(disc + svg.text(amount, xs[now], y + 4.5, 13, svg.CARD_INK, bold=True))
        sheet.parts.append(svg.text(cut(fate, 12, width - fates_x - 4), fates_x, y + 4, 12, svg.SOFT, anchor="start"))
    return sheet.drawn()


def earnings(game: Game, seat: Seat, step: int, lang: str, width: int) -> str:
    """What each card has earned its owner, by source. Losses go to the left."""
    view, sheet = game.view(seat, step), _Sheet(say("chart.earnings", lang), width)
    bars: dict[tuple[int, int], Counter[str]] = defaultdict(Counter)
    for row in rows.changes(game, seat, step):
        bars[view.players.index(row.player), row.number][row.source] += row.points
    used = [source for source in SOURCES if any(sums[source] for sums in bars.values())]
    sheet.legend({say(f"source.{source}", lang): SOURCE_COLOURS[source] for source in used})
    lost = max([0, *((-sums).total() for sums in bars.values())])
    unit = (width - sheet.left - 44) / (lost + max([10, *((+sums).total() for sums in bars.values())]))
    for (player, number), sums in sorted(bars.items()):
        label = card_label(view, number, lang) if number else say("chart.no-card", lang, player=view.players[player])
        parts = {source: f"{say(f'source.{source}', lang)} {sums[source]}" for source in used if sums[source]}
        y = sheet.line(label, ", ".join(parts.values()))
        ends = dict.fromkeys((False, True), sheet.left + lost * unit)
        for source, said in parts.items():
            size, gains = sums[source] * unit, sums[source] > 0
            bar = svg.rect(ends[gains] + min(size, 0), y - 8, abs(size), 16, SOURCE_COLOURS[source], stroke=svg.LINE)
            sheet.parts.append(svg.tag("g", svg.tooltip(said), bar))
            ends[gains] += size
        total = str(sums.total()).replace("-", "−")
        sheet.parts.append(svg.text(total, ends[True] + 6, y + 4.5, 13, anchor="start", bold=True))
    return sheet.drawn()


def race(game: Game, seat: Seat, step: int, lang: str, width: int) -> str:
    """The scores, step by step."""
    scores, sheet = rows.scores(game, seat, step), _Sheet(say("chart.race", lang), width)
    colours = {player: family.colour for player, family in zip(game.players, art.families(game.players), strict=True)}
    standing = {f"{cut(row.player, 12, 150)} {row.score}": colours[row.player] for row in scores[-len(colours) :]}
    sheet.legend(standing)
    sheet.spoken += standing
    left, floor, most = 40, sheet.y + 216, max(10, *(row.score for row in scores))
    across, up = (width - left - _EDGE) / (scores[-1].step + 1), 200 / most
    for score in range(0, most + 1, 5 * (1 + most // 50)):
        sheet.parts.append(svg.stroke(f"M{left} {floor - score * up:.1f}H{width - _EDGE}", svg.LINE, 0.6))
        sheet.parts.append(svg.text(score, left - 6, floor - score * up + 4, 12, svg.SOFT, anchor="end"))
    for now, first in {row.round: row.step for row in reversed(scores)}.items():
        sheet.parts.append(svg.text(now, left + first * across + 4, floor + 18, 12, svg.SOFT))
    for index, (player, colour) in enumerate(colours.items()):
        heights = [floor - row.score * up + 2 * index - len(colours) for row in scores if row.player == player]
        path = f"M{left} {heights[0]:.1f}" + "".join(f"V{height:.1f}h{across:.2f}" for height in heights)
        sheet.parts.append(svg.stroke(path, colour, 2.5))
    sheet.y = floor + 36
    sheet.parts.append(svg.text(say("board.round", lang), width / 2, sheet.y, 12, svg.SOFT))
    return sheet.drawn()
