"""My mistakes: the themes that cost the learner most, and their positions as practice."""

from datetime import date

from ...coach import reviews
from ...coach.hints import verdict
from ...course import outline
from ...course.mistakes import LATEST, Logbook, OwnGame, Theme, due_day
from ...course.progress import Mistake, progress_of
from ...drawing.card_odds import percent
from ...drawing.markup import block, details, element, paragraph
from ...engine.moves import Move
from ..analyse.retry import RetryScreen
from ..links import lesson_link, link
from ..screen import Controller, Screen
from .improvement import improvement_panel


class MistakesScreen(Screen):
    """It reviews one game for each message from the page, so every result is stored at once, and Stop is heard."""

    watches = True

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self.progress_file = progress_of(controller.host.store)
        self.is_working = False

    def _logbook(self) -> Logbook:
        return Logbook(self.controller.host.store, self.progress_file.read())

    def stored(self) -> str:
        return paragraph(self.say("mistakes.about"))

    def tools(self) -> str:
        if not self.is_working:
            return ""
        return self.button("mistakes.stop", self.stop) + self.button(
            "app.continue", self.work, hidden=True, data_again=True
        )

    def form(self) -> str:
        book = self._logbook()
        trouble = paragraph(self.progress_file.trouble()(self.lang), "box")
        if not book.games:
            play = link(outline.page_for("play", self.lang), self.say("mistakes.play"), style="main")
            return trouble + paragraph(self.say("mistakes.no-games")) + block("buttons", play) + self._name(book)
        method = (paragraph(self.say(f"mistakes.{key}", latest=LATEST), "small") for key in ("method", "measure"))
        page = trouble + self._name(book) + self._work(book)
        if book.reviewed:
            page += self._practice(book) + improvement_panel(book.played, self.lang) + self._themes(book)
        return page + details(self.say("mistakes.how"), *method)

    def _name(self, book: Logbook) -> str:
        if not book.names:
            return ""
        names = {"": self.say("mistakes.nobody")} | {name: name for name in book.names}
        return block("buttons", self.select("mistakes.name", "name", names, book.chosen, self.call))

    def _work(self, book: Logbook) -> str:
        if self.is_working:
            return paragraph(self.say("mistakes.working", n=book.reviewed + 1, of=len(book.games)), "box")
        if not book.waiting:
            return ""
        words = paragraph(self.say("mistakes.waiting", n=len(book.waiting)))
        return block("box", words, block("buttons", self.button("mistakes.review", self.work, main=True)))

    def _practice(self, book: Logbook) -> str:
        if self.is_working or not book.mistakes:
            return ""
        due, coming = book.due(date.today()), list(filter(None, book.days))
        learned = self.say("mistakes.learned", n=len(book.mistakes) - len(coming), of=len(book.mistakes))
        if due:
            button = self.button("mistakes.practise", self.practise, main=not book.waiting)
            return block(
                "box", paragraph(f"{self.say('mistakes.due', n=len(due))} {learned}"), block("buttons", button)
            )
        words = self.say("mistakes.later", day=self.day(min(coming))) if coming else self.say("mistakes.all-learned")
        return block("good", paragraph(words), paragraph(learned))

    def _themes(self, book: Logbook) -> str:
        def row(theme: Theme) -> str:
            meter = element("meter", value=f"{theme.share:.3f}", aria_hidden="true")
            cost = element("small", self.say("mistakes.cost", n=theme.times, share=percent(theme.share, self.lang)))
            words = element("div", element("b", self.say(f"theme.{theme.name}")), meter, cost)
            return block("theme", words, lesson_link(theme.name, self.lang))

        themes = book.themes
        heading = self.say("mistakes.themes" if themes else "mistakes.clean", n=book.reviewed)
        return paragraph(heading, "prompt") + block("themes", *map(row, themes))

    def day(self, day: date) -> str:
        return self.say("open.date", day=day)

    def call(self, name: str) -> None:
        self.notice = paragraph(self.progress_file.call(name)(self.lang), "box")

    def work(self) -> None:
        self.is_working = False  # So it stays, if the review is interrupted or fails.
        for game in (waiting := self._logbook().waiting)[:1]:
            self.notice = paragraph(self.progress_file.keep_review(game.key, game.review())(self.lang), "box")
        self.is_working = len(waiting) > 1

    def stop(self) -> None:
        self.is_working = False

    def practise(self) -> None:
        due = self._logbook().due(date.today())
        self.controller.show(_PositionScreen(self, *due[0], len(due)) if due else self)


class _PositionScreen(RetryScreen):
    """Only the first answer counts. Any move that is no mistake is right."""

    def __init__(self, page: MistakesScreen, mistake: Mistake, own: OwnGame, left: int) -> None:
        super().__init__(page, own.game, reviews.judge_one(own.game.record, mistake.step))
        self.page, self.mistake, self.own, self.left = page, mistake, own, left
        self.outlook = ""

    def top(self) -> str:
        source = self.say("mistakes.source", day=self.page.day(self.own.day), n=self.left)
        return "" if self.answered else paragraph(source, "small") + super().top()

    def play(self, move: Move) -> None:
        super().play(move)
        self._count(bool(self.tried and verdict(self.judgement.ranked[0], self.tried) != "mistake"))

    def answer(self) -> None:
        super().answer()
        self._count(False)

    def _count(self, right: bool) -> None:
        if self.outlook:
            return
        file, today = self.page.progress_file, date.today()
        trouble = file.practise(self.mistake.key, right, today)(self.lang)
        day = due_day(file.read().practice[self.mistake.key])
        key = "done" if day is None else "tomorrow" if (day - today).days == 1 else "back"
        self.outlook = f"{self.say(f'mistakes.{key}', n=day and (day - today).days)} {trouble}".strip()

    def ways_on(self) -> list[str]:
        onward = self.button("mistakes.next" if self.left > 1 else "mistakes.finish", self.page.practise, main=True)
        return [onward, lesson_link(self.mistake.theme, self.lang), paragraph(self.outlook, "small")]
