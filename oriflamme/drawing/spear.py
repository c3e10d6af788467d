"""The spear that the row hangs from: which way it points, the positions' numbers, and the names of the two ends."""

from collections.abc import Iterator

from ..engine.view import View
from ..text import say
from . import svg
from .layout import Layout

ABOVE = 7  # How far above the cards it runs.


def shaft(layout: Layout) -> Iterator[str]:
    """Each tier has its length of the spear. The first begins with the butt, and the last ends in the head."""
    way, reach = layout.way, layout.width / 2 - layout.sizes.margin - 3
    for tier in layout.tiers:
        start, end, y = layout.width / 2 - way * reach, layout.width / 2 + way * reach, tier.top - ABOVE
        if tier is layout.tiers[-1]:
            if len(layout.tiers) > 1:
                back = layout.end(back=True)
                end = back.x + (0 if layout.flipped else back.width)
            tip = svg.tag("path", d=f"M{end:.0f} {y}l{-20 * way} -6.5l{-9 * way} 6.5l{9 * way} 6.5z", fill=svg.SOFT)
            end -= 20 * way
        else:
            tip = svg.stroke(f"M{end - 6 * way:.0f} {y - 5}l{6 * way} 5l{-6 * way} 5", svg.SOFT, 2.5)
        butt = svg.tag("circle", cx=start + 2 * way, cy=y, r=4.5, fill=svg.SOFT) if tier is layout.tiers[0] else ""
        yield svg.stroke(f"M{start:.0f} {y}H{end:.0f}", svg.SOFT, 3) + butt + tip


def labels(view: View, layout: Layout, lang: str) -> Iterator[str]:
    radius, size = (10, 13) if layout.wide else (9, 12)
    for position in range(1, len(view.row) + 1):
        (x, y), now = layout.top(position), position == view.resolving
        y -= ABOVE
        disc = svg.tag("circle", cx=x, cy=y, r=radius, fill=svg.INK if now else svg.PANEL, stroke=svg.SOFT)
        yield svg.inert(disc, svg.text(position, x, y + size * 0.35, size, svg.TABLE if now else svg.INK, bold=True))
    for name in ("front", "back"):
        x, y, width, _ = layout.end(back=name == "back")
        yield svg.inert(svg.text(say(f"board.{name}", lang), x + width / 2, y + 18, 12, svg.SOFT, bold=True))
