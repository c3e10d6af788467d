"""The card of rules of thumb, to read and to download."""

from functools import partial

from ...drawing import pages, tips
from ...drawing.markup import block, element, paragraph
from ..screen import Screen
from ..stage import Stage


class TipsScreen(Screen):
    """A phone has room for one group of rules at a time, so there the groups are tabs."""

    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        self.shown = next(iter(tips.GROUPS))

    @property
    def stepping(self) -> bool:
        return False

    def top(self) -> str:
        tabs = (
            self.button(f"thumb.{name}", partial(self.show, name), aria_pressed=str(name == self.shown).lower())
            for name in tips.GROUPS
        )
        groups = (element("div", tips.group(name, self.lang), data_shown=name == self.shown) for name in tips.GROUPS)
        return (
            block("title", self.heading(self.say("thumb.title")), self.button("thumb.download", self.download))
            + paragraph(self.say("thumb.lead"))
            + block("tabs", *tabs)
            + block("tips", *groups)
            + tips.small_print(self.lang)
        )

    def stored(self) -> str:
        groups = "".join(tips.group(name, self.lang) for name in tips.GROUPS)
        return (
            self.heading(self.say("thumb.title"))
            + paragraph(self.say("thumb.lead"))
            + groups
            + tips.small_print(self.lang)
        )

    def show(self, group: str) -> None:
        self.shown = group

    def download(self) -> None:
        self.stage.host.download(f"oriflamme-rules-of-thumb-{self.lang}.html", "text/html", pages.tips_page(self.lang))
        self.notice = paragraph(self.say("thumb.print"), "box")
