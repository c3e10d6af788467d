"""How far the learner has come: the start page's welcome, the course's contents, and a lesson's finish."""

from ...course import outline, questions
from ...course.outline import CoursePage
from ...course.progress import Achieved, progress_of
from ...drawing import art, picture, svg
from ...drawing.frames import Frame
from ...drawing.markup import block, bullets, element, joined, paragraph
from ...engine.names import Card
from ...engine.rules import STANDARD
from ...game import example
from ...records import shipped
from ...session import secrecy
from ...text import OriflammeError
from ..dialogs.handouts import download_reference
from ..links import link
from ..screen import Controller, Screen
from .exercise import tick_mark

_WAYS_IN = {"learn": Card.ROYAL_DECREE, "play": Card.SOLDIER, "teach": Card.HEIR, "analyse": Card.SPY}  # With icons.
_WAYS_ON = {"play": "path.play", "practice": "path.practice", "puzzles": "path.puzzles"}  # By their pages' roles.
_RULES_END, _STRATEGY_END = ("path.course-finished", "path.ready"), ("path.strategy-finished", "path.strategy-ready")


def _next_lesson(done: set[str], lang: str) -> CoursePage | None:
    """The first open lesson of the later course that has been begun."""
    courses = outline.courses(lang)
    begun = [course for course in courses if any(page.is_begun(done) for page in course)]
    lessons = (page for course in reversed(begun or courses[:1]) for page in course)
    return next((page for page in lessons if not page.is_finished(done)), None)


class WelcomeScreen(Screen):
    """A round to watch, and the ways on. The page plays the round by itself, and nothing is stored."""

    watches = True

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self.progress_file = progress_of(controller.host.store)
        self.game = example("lessons/watch-last-round", self.lang)

    def frames(self) -> list[Frame]:
        return [Frame(self.game.view(step=step)) for step in range(self.game.steps)]

    def _way_on(self, done: set[str]) -> str:
        """A finished course leads to a game."""
        page = _next_lesson(done, self.lang)
        begun = any(lesson.is_begun(done) for lesson in outline.lessons(self.lang).values())
        key = "path.play" if page is None else "app.continue" if begun else "path.begin"
        return link(page or outline.page_for("play", self.lang), self.say(key), style="main")

    def _way_in(self, name: str, card: Card) -> str:
        icon = art.inline(art.icon(card, 12, 12, 24, "currentColor"))
        words = element("b", self.say(f"path.way-{name}")), element("small", self.say(f"path.way-{name}-about"))
        if name == "learn":  # The contents are the page's next widget.
            return element("button", icon, *words, type="button", class_="ori-way", data_continue=True)
        return link(outline.page_for(name, self.lang), icon, *words, style="way")

    def top(self) -> str:
        ways = (self._way_in(name, card) for name, card in _WAYS_IN.items())
        return block("title", self._way_on(self.progress_file.read().done)) + block("ways-in", *ways)

    def tools(self) -> str:
        icon = art.inline(svg.stroke("M4 4v5h5M4.6 9A8 8 0 1 1 4 13", "currentColor", 2.2))
        label = self.say("path.again")
        return element("button", icon, type="button", data_go="again", title=label, aria_label=label)

    def stored(self) -> str:
        return picture.still(self.game.view(step=0), self.lang) + element("p", element("b", self._way_on(set())))


class ContentsScreen(Screen):
    watches = True

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self.progress_file = progress_of(controller.host.store)
        self.courses = outline.courses(self.lang)

    def _entry(self, page: CoursePage, title: str, items: list[tuple[str, bool]], key: str) -> str:
        """A link with a small tick for each of its items, which are given by name and by whether they are done."""
        n, of = sum(done for _, done in items), len(items)
        mark = tick_mark(self.say("path.done")) if n == of else element("span", class_="ori-tick")
        count = element("small", self.say(key, n=n, of=of))
        pips = (element("span", title=name, data_ticked=done) for name, done in items)
        row = element("span", *pips, class_="ori-pips", aria_hidden="true")
        return link(page, mark, element("span", title), count, row, style="entry")

    def _lessons(self, course: tuple[CoursePage, ...], done: set[str]) -> list[str]:
        return [
            self._entry(page, page.title, [(p.title(self.lang), p.key in done) for p in page.parts], "path.n-done")
            for page in course
        ]

    def _practice(self, achieved: Achieved) -> list[str]:
        lang, entries = self.lang, []
        rules = [
            (picture.rule_name(rule, lang), achieved.streaks.get(str(rule), 0) >= questions.MASTERED)
            for rule in questions.RULES
        ]
        puzzles = [(shipped.load(name, lang).title, name in achieved.solved) for name in shipped.names("puzzles")]
        for role, items, key in (("practice", rules, "path.n-mastered"), ("puzzles", puzzles, "path.n-solved")):
            entries.append(self._entry(outline.page_for(role, lang), self.say(_WAYS_ON[role]), items, key))
        return entries

    def form(self) -> str:
        achieved = self.progress_file.read()
        reset = "" if achieved.is_empty else self.button("path.reset", self.reset)
        rules, strategy = (self._lessons(course, achieved.done) for course in self.courses)
        # A newcomer's phone has room for one course.
        is_due = any(page.is_begun(achieved.done) for page in self.courses.strategy) or all(
            page.is_finished(achieved.done) for page in self.courses.rules
        )
        heading = element("summary", element("b", self.say("path.strategy")))
        page = _next_lesson(achieved.done, self.lang) or outline.page_for("play", self.lang)
        onward = link(page, self.say("path.next", title=page.title), style="way")
        return (
            paragraph(self.progress_file.trouble()(self.lang), "box")
            + ("" if self.consent else block("title", onward, reset))
            + paragraph(self.say("path.rules"), "prompt")
            + block("contents", *rules, *self._practice(achieved))
            + element("details", heading, block("contents", *strategy), open=is_due)
        )

    def stored(self) -> str:
        rules, strategy = ([element("li", link(page, page.title)) for page in c] for c in self.courses)
        ways = (link(outline.page_for(role, self.lang), self.say(key)) for role, key in _WAYS_ON.items())
        return (
            paragraph(self.say("path.rules"))
            + element("ul", *rules, element("li", joined(ways, " · ")))
            + paragraph(self.say("path.strategy"))
            + element("ul", *strategy)
        )

    def reset(self) -> None:
        raise secrecy.ask("path.reset-question", "path.reset-yes", self._clear)

    def _clear(self) -> None:
        self.notice = paragraph(self.progress_file.reset()(self.lang), "box")


class FinishScreen(Screen):
    watches = True

    def __init__(self, controller: Controller, lesson: int) -> None:
        super().__init__(controller)
        lessons = outline.lessons(self.lang)
        if not isinstance(lesson, int) or lesson not in lessons:
            raise OriflammeError("no-lesson", word=lesson, choices=[str(number) for number in lessons])
        self.progress_file = progress_of(controller.host.store)
        self.page = lessons[lesson]
        self.following = outline.page_after(self.page)
        self.courses = outline.courses(self.lang)
        self.ended = next((course for course in self.courses if course[-1:] == (self.page,)), ())  # By this lesson.
        self.ends_the_rules = self.ended == self.courses.rules
        if self.ends_the_rules:  # A game comes before the lessons in playing well.
            self.following = outline.page_for("play", self.lang)

    def _practised(self, done: set[str]) -> list[str]:
        rules = dict.fromkeys(rule for part in self.page.parts if part.key in done for rule in part.rules)
        return [picture.rule_name(rule, self.lang) for rule in rules]

    def _open(self, done: set[str]) -> str:
        """What is still to do on this page and, where a course ends, on the pages before."""
        page = self.page
        ways: list[str] = [
            element("button", part.title(self.lang), type="button", data_cell=index)
            for index, part in enumerate(page.parts)
            if part.key not in done
        ]
        ways += [link(other, other.title, style="way") for other in self._left_behind(done)]
        return block("buttons", paragraph(self.say("path.open")), *ways) if ways else ""

    def _left_behind(self, done: set[str]) -> list[CoursePage]:
        return [page for page in self.ended[:-1] if not page.is_finished(done)]

    def _ways_on(self) -> list[str]:
        roles = {"watch": "path.watch"} | _WAYS_ON
        ways = {key: outline.page_for(role, self.lang) for role, key in roles.items()}
        ways["path.play-well"] = self.courses.strategy[0]
        return [link(page, self.say(key), style="way") for key, page in ways.items() if page != self.following]

    def _onward(self, finished: bool) -> str:
        """It can be in view under an open exercise, so until the end it is not the main thing to press."""
        if self.following is None:
            return ""
        if not finished:
            return link(self.following, self.say("path.skip", title=self.following.title), style="way")
        onward = link(self.following, self.say("app.continue"), style="main")
        return onward + paragraph(self.say("path.next", title=self.following.title))

    def form(self) -> str:
        page, done = self.page, self.progress_file.read().done
        n, finished = sum(part.key in done for part in page.parts), page.is_finished(done)
        graduated = finished and bool(self.ended) and not self._left_behind(done)
        course_done, ready = _RULES_END if self.ends_the_rules else _STRATEGY_END
        key = course_done if graduated else "path.finished" if finished else "path.unfinished"
        title = self.heading(self.say(key, lesson=page.lesson, n=n, of=len(page.parts)))
        practised = [] if graduated else self._practised(done)
        reference = self.button("hand-out.reference", self.reference) if self.ends_the_rules else ""
        return block(
            "finish",
            block("title", title, tick_mark(self.say("path.done")) if finished else ""),
            paragraph(self.say("path.practised", rules=practised) if practised else ""),
            paragraph(self.say(ready) if graduated else ""),
            self._open(done),
            block("buttons", reference, *self._ways_on()) if reference else "",
            block("buttons", self._onward(finished)),
        )

    def stored(self) -> str:
        parts = bullets(part.title(self.lang) for part in self.page.parts)
        ways = element("p", joined(self._ways_on(), " · ")) if self.ends_the_rules else ""
        onward = self.following and link(self.following, self.say("path.next", title=self.following.title))
        return paragraph(self.say("path.parts")) + parts + ways + element("p", element("b", onward or ""))

    def reference(self) -> None:
        download_reference(self, self.lang, STANDARD)
