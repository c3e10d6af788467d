"""The course as a link: one real build, on a plain host under a sub-path. `tests/web/` has what needs no browser."""

import inspect
import json
import re
import shutil
from itertools import pairwise

import pytest
from playwright.sync_api import expect

import oriflamme as ori
from oriflamme.cli import main
from oriflamme.course import outline
from oriflamme.records import sharing
from oriflamme.text import say
from oriflamme.web.build import needs
from tests.browser import sight
from tests.browser.lab import find_chromium, missing
from tests.browser.learner import Learner, read_down
from tests.browser.quick import QuickHost
from tests.browser.test_one_screen import ON_A_PHONE, act, paste, play_first
from tests.browser.visitor import Host, Visitor, download_size, site_python
from tests.release.test_stored import FIRST_SITE, HANDED_IN, WITH_WORKSHEETS
from tests.support import AWKWARD, long_row, random_rules, swept, watched

FIRST_LESSON_BYTES, WHOLE_BYTES = 300_000, 12_000_000
DOUBLE_TAP = 400  # Milliseconds. A second tap in the same place within them makes no move.
TICKED = ".site-menu [data-finished]"
NAMES = ["Aino", "Eino", "Veera", "Bo"]
# For a test of the browser's storage, to which it is all the same which Python answers.
on_any_python = pytest.mark.parametrize("host", ["quick", swept("pyodide")], indirect=True)


@pytest.fixture(scope="module")
def built(browser, tmp_path_factory):
    try:
        needs.check()
    except ori.OriflammeError as error:
        missing(str(error))
    folder = tmp_path_factory.mktemp("site")
    assert main(["site", str(folder)]) == 0
    return folder


@pytest.fixture
def host(request):
    is_quick = getattr(request, "param", "") == "quick"
    with (QuickHost if is_quick else Host)(request.getfixturevalue("quick_site" if is_quick else "built")) as host:
        yield host


@pytest.fixture
def visitor(browser, host, tmp_path):
    """Makes visitors, each with a browser of their own."""
    made = []

    def visitor(size="laptop", **options):
        made.append(Visitor(browser.browser_type, host, tmp_path / f"profile{len(made)}", size, **options))
        return made[-1]

    yield visitor
    for one in made:
        one.context.close()
        assert ([error for error in one.errors if "net::ERR" not in error], one.outside) == ([], [])


def seat_players(board, names=NAMES):
    for number, name in enumerate(names, 1):
        board.type(f"name{number}", name)
    board.press("Start the game")
    return board


def stored_games(visitor):
    """By their names, as My games downloads them."""
    board, games = visitor.open("games").board(), {}
    for name in board['[data-field="path"] option'].evaluate_all("all => all.map(({ value }) => value)"):
        board.choose("path", value=name)
        games[name] = ori.loads(visitor.download(lambda: board.press("Download"))[1])
    return games


def test_the_whole_site_is_a_small_download(built):
    assert download_size(built) <= WHOLE_BYTES


@pytest.mark.sweep
def test_a_second_build_is_the_same(built, tmp_path):
    def contents(folder):
        return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}

    assert main(["site", str(tmp_path / "again")]) == 0
    assert contents(tmp_path / "again") == contents(built)


@pytest.mark.parametrize(("size", "lang"), [swept("laptop", "en"), ("phone", "fi")])
def test_a_lesson_begins_before_python_has_come_and_its_tick_stays(visitor, host, size, lang):
    first, second = outline.courses(lang).rules[:2]
    host.held = "worker|python|code-|bots-"
    reader = visitor(size, locale=lang).visit()
    expect(reader.page.locator("html")).to_have_attribute("lang", lang)
    reader.board()["a.ori-main"].click()
    expect(reader.page).to_have_url(re.compile(first.file.removesuffix(".ipynb")))
    expect(reader.page.locator("h1")).to_contain_text("1.")
    demonstration = read_down(reader, reader.board())
    said = demonstration[".ori-say"].inner_text()
    Learner(demonstration).click('[data-go="next"]')
    assert (demonstration.step, demonstration[".ori-say"].inner_text() == said) == (1, False)
    expect(reader.page.locator(".site-wait")).to_be_in_viewport(ratio=1)
    assert sum(size for _, size in host.sent) <= FIRST_LESSON_BYTES

    host.release.set()
    reader.arrive()
    expect(reader.page.locator(".site-loading")).to_be_hidden()
    assert demonstration.step == 1
    for index, part in enumerate(first.parts):
        Learner(read_down(reader, reader.board(index))).do(part)
    expect(reader.page.locator(TICKED)).to_have_count(1)

    (python,) = reader.page.workers
    reader.board(len(first.parts))["a.ori-main"].click()
    expect(reader.page).to_have_url(re.compile(second.file.removesuffix(".ipynb")))
    expect(reader.page.locator("h1")).to_contain_text("2.")
    reader.arrive().page.go_back()
    expect(reader.page.locator("h1")).to_contain_text("1.")
    assert reader.page.workers == [python]
    reader.page.reload()
    expect(reader.arrive().board().root).to_have_attribute("data-done", "true")
    expect(reader.page.locator(TICKED)).to_have_count(1)


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
def test_the_start_page_s_round_plays_before_python_has_come_unless_no_motion_is_wanted(quick, motion):
    reader = quick(reduced_motion=motion)
    reader.host.held, clock = "worker", reader.page.clock
    clock.install(time=0)
    clock.pause_at(1)
    door = reader.visit("00").board()
    expect(door[".ori-say"]).to_contain_text("round 6")
    clock.run_for(3000)
    if motion == "reduce":
        assert door.step == 0
        door['[data-go="auto"]'].click()
        clock.run_for(1)
    door['[data-go="auto"]'].click()
    clock.run_for(60_000)
    assert door.step == 1

    door['[data-go="auto"]'].click()
    reader.host.release.set()
    reader.arrive()
    clock.run_for(60_000)
    expect(door[".ori-say"]).to_contain_text("Green wins")
    door['[data-go="again"]'].click()
    clock.run_for(3000)
    assert door.step == 1
    expect(reader.page.locator("body")).to_have_attribute("data-ticks", "none")


@pytest.mark.parametrize("paths", [r"s/(20|22|24|25|26|27|30|33|45)|fi/(10|40)", swept(".")], ids=["some", "all"])
def test_pages_come_alive_or_draw_their_charts(visitor, paths):
    """The build has run every cell of every page, and other tests open the rest of the kinds."""
    reader = visitor(service_workers="block")
    for name, listed in (item for item in outline.every_page().items() if re.search(paths, item[0])):
        page = reader.open(name.removeprefix("notebooks/").removesuffix(".ipynb")).page
        assert page.locator(".site-widget:not(:has(.ori-live))").count() == 0, name
        if listed.section == "analysis":
            expect(page.locator(".site-aside")).to_contain_text("oriflamme lab")
            for chart in page.locator(".site-chart").all():
                expect(chart.locator(".trace, .hm").first).to_be_attached()
        else:
            assert not re.search("Jupyter|[Kk]ernel|Run All", page.locator("body").inner_text()), name
    chart = reader.open("41").page.locator(".site-chart").first
    chart.locator(".point path, path.point").first.hover(force=True)
    expect(chart.locator(".hovertext").first).to_contain_text(re.compile(r"\d"))
    reader.visit("no-such-page")
    expect(reader.notice).to_contain_text("no page at that address")


TITLES_AT = """async (addresses) => {
    const titles = {}, { fetch } = window;
    window.fetch = () => new Promise(() => {}); // A page's title is shown before the rest is fetched and run.
    for (const address of addresses) {
        location.hash = address;
        await new Promise((arrived) => addEventListener("hashchange", arrived, { once: true }));
        titles[address] = document.querySelector(".site-notice").textContent || document.title;
    }
    window.fetch = fetch;
    return titles;
}"""


def test_a_release_s_addresses_open_the_same_pages_also_as_bare_numbers(quick):
    """The table is that of the release's own outline. A notebook's name of today is an address too."""
    titles = json.loads((WITH_WORKSHEETS / "addresses.json").read_bytes())
    titles |= {"10-play": "Play with bots or friends", "fi/10-pelaa": "Pelaa bottien tai ystävien kanssa"}
    titles |= {address.partition("-")[0]: title for address, title in titles.items()}
    titles |= {"score": "Keep score", "fi/score": "Kirjaa pisteet", "08-when-to-wait": "8. When to wait"}
    assert len(titles) == 4 * 33 + 3
    reader = quick().open("licences")
    assert reader.page.evaluate(TITLES_AT, list(titles)) == titles

    reader.open(HANDED_IN["link"].partition("#")[2]).board().says("Week 1")
    reader.page.locator(".site-prose").get_by_role("link", name="Answer a worksheet").click()
    expect(reader.page).to_have_url(re.compile("#29-answer-a-worksheet$"))


def test_every_link_of_the_pages_is_a_page_s_own_address_and_the_menu_has_each_job_of_teaching(quick, quick_site):
    (folder,) = quick_site.glob("pages-*")
    built = {path.relative_to(folder).with_suffix("").as_posix(): path for path in folder.rglob("*.json")}
    html = "".join(json.loads(path.read_bytes())["html"] for path in built.values())
    links = set(re.findall(r'href="#?([^":]*)"', html))
    assert len(links) > 50 and links <= set(built)
    menu = quick().open("licences").page.locator(".site-menu")
    jobs = [page.title for page in outline.pages("en") if page.section == "teach"]
    assert f"Teach{''.join(jobs)}Analysis" in menu.text_content()


def test_the_points_on_each_card_follow_the_stepper(quick):
    reader = quick().open("26")
    chart = reader.page.locator(".ori-figure:has(.main-svg)").first
    expect(chart).to_contain_text(say("chart.by-round", "en"))
    before = chart.text_content()
    reader.board().to_end()
    expect(chart).to_contain_text("Conspiracy")
    assert "Conspiracy" not in before


@pytest.mark.parametrize("size", [swept("laptop"), "phone"])
def test_a_whole_game_against_the_master_with_a_hint_and_a_review(visitor, size):
    player = visitor(size, service_workers="block").open("21")
    board = player.board()
    board.choose("seat2", value="master")
    board.choose("seat3", value="master")
    board.choose("guided", value="no")
    board.press("Deal")
    learner = Learner(board, ON_A_PHONE if size == "phone" else sight.EVERYTHING)
    learner.read_on()
    learner.click(act("hint"))
    expect(board[".ori-reason"]).to_contain_text(re.compile(r"\d"))
    board[f".ori-asides {act('cancel')}"].click()
    board.settle()
    while not board[act("review")].count():
        play_first(learner)
        learner.read_on()
    scores = board.scores

    board[act("review")].click()
    # The page answers while Python is still at work.
    opens = """root => {
        document.querySelector('[data-site="menu"]').click();
        return [root.ariaBusy, document.querySelector(".site-menu").checkVisibility()];
    }"""
    assert board.root.evaluate(opens) == ["true", True]
    board.key("Escape")
    expect(board[".ori-chances"]).to_be_visible()
    expect(board[".ori-findings"]).to_contain_text(re.compile(r"\d"))
    (game,) = stored_games(player).values()
    assert (game.to_move, list(game.scores.values())) == (None, scores)
    assert {bot for _, bot in game.record.bots} == {"master"}


def keep_score(board, turns):
    """On a phone, by taps in the lower half of the screen alone."""
    page = board.root.page

    def tap(selector):
        assert sight.faults(board, selector) == []
        target = board[selector].first
        if page.viewport_size == sight.PHONE:
            assert target.bounding_box()["y"] > sight.PHONE["height"] / 2, selector
            target.tap()
            page.wait_for_timeout(DOUBLE_TAP)
        else:
            target.click()
        board.settle()

    for move, scores in turns:
        offered = f'.ori-options {act("play")}[data-arg="{move.unnamed}"]'
        if move.to:
            tap(f'.ori-options {act("pick")}[data-arg="at {move.position}"]')
        tap(offered)
        if board[act("name")].count():
            tap(f'{act("name")}[data-arg="{move}"]')
        assert board.scores == scores


@pytest.mark.parametrize(("size", "rounds"), [swept("laptop", 6), swept("phone", 6), ("phone", 2)])
def test_a_game_is_scored_offline_across_a_restart_and_on_a_phone_with_one_thumb(visitor, host, size, rounds):
    game, scores = ori.Game.new(NAMES, seed=2), []
    while game.to_move and game.round <= rounds:
        game = game.play(ori.bot("instinct", game.steps)(game.view(game.to_move)))
        scores.append(list(game.scores.values()))
    moves = [b.move for a, b in pairwise(watched(game).record.history.steps) if a.entries != b.entries]
    turns = list(zip(moves, scores, strict=True))
    keeper = visitor(size, executable_path=find_chromium(whole=True)).open()
    keeper.wait_until_kept()
    assert keeper.context.new_cdp_session(keeper.page).send("Page.getInstallabilityErrors") == {
        "installabilityErrors": []
    }
    host.is_cut = True

    keep_score(seat_players(keeper.follow("Keep score").board()), turns[: 6 * rounds])
    keeper.restart()
    board = keeper.open().board()
    board.press("Open")
    keep_score(board, turns[6 * rounds :])
    (kept,) = stored_games(keeper).values()
    assert (kept.to_move, kept.scores) == (game.to_move, game.scores)


@on_any_python
def test_two_tabs_keep_one_game_and_so_does_a_new_version(visitor, host, tmp_path):
    keeper = visitor()
    one = seat_players(keeper.open("score").board())
    one.pick("gap 0")
    other = keeper.new_tab().open("score").board()
    other.press("Open")
    other.pick("gap 1")
    one.root.page.bring_to_front()
    one.root.page.evaluate("dispatchEvent(new Event('focus'))")  # Without a window, no tab loses or gets the focus.
    one.says("gone on in another page")
    one.pick("gap 0")
    one.root.page.close()
    games = stored_games(keeper)
    assert sorted(len(game.view().row) for game in games.values()) == [3]

    keeper.wait_until_kept()
    host.folder = shutil.copytree(host.folder, tmp_path / "newer")
    (old,) = host.folder.glob("pages-*")
    old.rename(old.with_name("pages-newer"))
    for path in (host.folder / name for name in ("index.html", "service.js", "manifest.json")):
        path.write_bytes(path.read_bytes().replace(old.name.encode(), b"pages-newer").replace(b"My games", b"Newer"))
    keeper.restart()
    keeper.open("games")
    settled = """async () => {
        const registration = await navigator.serviceWorker.ready;
        const kept = async () => (await caches.keys()).some((name) => name.endsWith("pages-newer"));
        while (!(await kept()) || registration.installing || registration.waiting) {
            await new Promise((resolve) => setTimeout(resolve, 100));
        }
    }"""
    keeper.page.evaluate(settled)
    host.is_cut = True
    keeper.restart()
    assert stored_games(keeper) == games
    assert keeper.page.title() == "Newer"


@on_any_python
def test_where_the_browser_refuses_to_store_it_says_so_and_offers_the_game(visitor, host):
    keeper = visitor("phone", service_workers="block").visit("licences")
    quota = {"origin": f"http://127.0.0.1:{host.server_port}", "quotaSize": 1}
    keeper.context.new_cdp_session(keeper.page).send("Storage.overrideQuotaForOrigin", quota)
    board = seat_players(keeper.open("score").board())
    board.pick("gap 0")
    board.pick("gap 1")
    expect(keeper.notice).to_contain_text("refuses to store")
    name, content = keeper.download(lambda: board.press("Download the record"))
    assert (name.endswith(".ori"), len(ori.loads(content).view().row)) == (True, 2)


def test_a_record_comes_in_and_goes_out_as_a_file_and_as_one_seats_link(quick):
    game = ori.Game.new([AWKWARD[0], "Blue", "Green"], seed=1)
    for _ in range(3):
        game = game.play(game.legal_moves[0])
    game = game.with_note("<img src=x onerror=alert(1)>", "#!").with_note("my secret plan")
    sender = quick(permissions=["clipboard-read", "clipboard-write"])
    board = sender.open("games").board()
    board['input[type="file"]'].set_input_files(game.save("mine.ori"))
    board.says("It is kept in My games")
    board.to_end()
    board.choose("seat", label="Blue's seat")
    board.press("Show it")
    board.press("Hand out")
    board.choose("shown", label="Blue's seat")
    board.press("Link to this position")
    board["[data-copy]"].click()
    expect(board["[data-copy]"]).to_have_attribute("data-copy", "done")
    address, route = sender.page.evaluate("navigator.clipboard.readText()").split("#")
    shared = ori.Game(sharing.unpack(route.removeprefix("shared/")).record)
    assert (address, shared.view("Blue").hands) == (sender.host.address, game.view("Blue").hands)
    assert shared.dumps().count("place ?") == 2
    sender.page.reload()
    assert stored_games(sender) == {"my-games/mine.ori": game}

    reader = quick("phone")
    board = reader.open(route).board()
    board.says("Green decides on position 1")
    board.press(re.compile("Back a step"))
    expect(board[".ori-note"]).to_have_text("<img src=x onerror=alert(1)>")
    board.says(AWKWARD[0])
    assert (board["img"].count(), "secret plan" in reader.page.content()) == (0, False)
    reader.open(route[:-20]).board().says("This link is damaged")
    reader.open(route + "a" * sharing.LONGEST).board().says("too long to be a game")


def test_a_teacher_presents_sets_up_a_position_and_hands_out(quick):
    teacher = quick().open("31")
    board = teacher.board()
    board.choose("seat", label="All cards")
    board.press("Show it")
    assert "Blue's hand" in teacher.page.content()
    board.press("Present")
    expect(teacher.page.locator(".ori:fullscreen")).to_be_visible()
    assert "Blue's hand" not in board.root.inner_html()
    board.key("PageDown")
    board.says("Where may Blue put a card?")
    board.key("Escape")
    board.settle()
    board.press("Hand out")
    _, page = teacher.download(lambda: board.press("The game as one page"))
    assert page == ori.example("lessons/demonstration").export("a.html").read_bytes()
    assert teacher.download(lambda: board.press("This step as PNG"))[1].startswith(b"\x89PNG")

    editor = teacher.open("32").board()
    editor.pick("player 0")
    editor.type("score 0", "9")
    editor.press("Play on from it")
    assert editor.scores == [9, 1, 1]


def test_a_language_switch_keeps_the_game_open_as_it_stands(quick):
    keeper = quick("phone")
    seat_players(keeper.open("score").board()).pick("gap 0")
    for language, words, row in (("suomi", "Kierros", 2), ("English", "Round", 3)):
        keeper.page.locator(".site-bar a", has_text=language).click()
        expect(keeper.page.locator(".ori-board")).to_contain_text(words)
        expect(keeper.page.locator('.ori-board [data-pick^="at"]')).to_have_count(row - 1)
        keeper.board().pick("gap 0")
    assert [len(game.view().row) for game in stored_games(keeper).values()] == [3]


def with_released_files(reader):
    """A browser in which release a620ac8 has stored its files."""
    store = """files => new Promise((done) => {
        const opening = indexedDB.open("oriflamme");
        opening.onupgradeneeded = () => {
            const store = opening.result.createObjectStore("files", { keyPath: "name" });
            for (const file of files) store.put(file);
        };
        opening.onsuccess = () => done(opening.result.close());
    })"""
    reader.page.goto(f"{reader.host.address}manifest.json")
    reader.page.evaluate(store, files := json.loads((FIRST_SITE / "site-files.json").read_bytes()))
    reader.errors.clear()  # That page has no icon.
    return {file["name"]: ori.loads(file["text"]) for file in files if file["name"].endswith(".ori")}


def test_a_returning_learner_sees_no_wrong_count_and_a_reset_gives_a_fresh_lesson(quick):
    with_released_files(reader := quick())
    host = reader.host
    host.held = "worker"
    contents = reader.visit("00").page.locator(".site-page")
    expect(contents).to_contain_text("The goal and set-up")
    assert not re.search(r"Begin|Next|\d of \d", contents.inner_text())
    host.release.set()
    expect(contents.get_by_text("2 of 2 done")).to_be_visible()

    reader.open("01").board().to_end()
    reader.open("00").board(1).press("Reset")
    reader.board(1).press("Clear my ticks")
    lesson = reader.open("01")
    assert lesson.page.locator(".site-pane").evaluate("pane => pane.scrollTop") == 0
    assert (lesson.board().step, lesson.page.locator('[data-done="true"], .ori-tick').count()) == (0, 0)


def test_a_releases_games_and_ticks_move_to_another_browser_in_one_file(quick, tmp_path):
    games = with_released_files(old := quick())
    board = old.open("games").board()
    name, packed = old.download(lambda: board.press("Download everything"))
    (tmp_path / name).write_bytes(packed)
    new = quick("phone")
    new.open("games").board()['input[type="file"]'].set_input_files(tmp_path / name)
    new.board().says("Its ticks are added")
    expect(new.page.locator(TICKED)).to_have_count(1)
    assert stored_games(new) == games


# What scripts can't use in Safari 16.4. An iPhone has no full screen either.
AFTER_SAFARI_16_4 = """
for (const [holder, names] of [
    [globalThis.Element?.prototype, "checkVisibility requestFullscreen setHTMLUnsafe"],
    [globalThis.HTMLElement?.prototype, "popover showPopover hidePopover togglePopover"],
    [Promise, "withResolvers try"], [Object, "groupBy"], [Map, "groupBy"], [URL, "canParse parse"],
    [Set.prototype, "union intersection difference isSubsetOf"], [Symbol, "dispose asyncDispose"],
    [Object.getPrototypeOf(Object.getPrototypeOf([].keys())), "map filter find some every reduce forEach toArray"],
    [Uint8Array, "fromBase64"], [Response.prototype, "bytes"], [Blob.prototype, "bytes"], [RegExp, "escape"],
    [ArrayBuffer.prototype, "transfer"], [WebAssembly, "Suspending promising JSTag"],
    [AbortSignal, "any"], [globalThis, "requestIdleCallback Float16Array Iterator"],
]) for (const name of names.split(" ")) if (holder) Reflect.deleteProperty(holder, name);
"""


def test_a_lesson_a_hint_and_presenting_work_without_what_safari_gained_later(visitor, host, tmp_path):
    host.folder = shutil.copytree(host.folder, tmp_path / "older")
    for script in host.folder.glob("pages-*/python.js"):  # The worker runs this first.
        script.write_bytes(AFTER_SAFARI_16_4.encode() + script.read_bytes())
    reader = visitor("phone")
    reader.context.add_init_script(AFTER_SAFARI_16_4)
    page = reader.open("01").page
    expect(page.locator(".ori-old")).to_be_hidden()
    watched_round, quiz = reader.board(0), reader.board(1)
    watched_round['[data-go="next"]'].tap()
    watched_round.to_end()
    expect(watched_round.root).to_have_attribute("data-done", "true")
    quiz[act("choose")].first.tap()
    quiz.says("Next question")
    board = reader.open("21").board()
    board.press("Deal")
    board.press("Hint")
    expect(board[".ori-reason"]).to_contain_text(re.compile(r"\d"))
    board.press("Present")
    assert board.root.bounding_box() == {"x": 0, "y": 0, **sight.PHONE}
    board.press("Exit")

    reader.context.add_init_script("delete Array.prototype.findLastIndex")
    reader.new_tab().visit("01")
    expect(reader.page.get_by_text("This browser is too old")).to_be_in_viewport()


def test_a_phone_names_small_cards_marks_what_scrolls_and_leaves_no_button_lit(quick):
    reader = quick("phone", is_mobile=True)
    board = read_down(reader, reader.open("01").board())
    box = board["[data-tip]"].first.bounding_box()
    reader.page.touchscreen.tap(box["x"] + 12, box["y"] + box["height"] / 2)
    hand = ", ".join(map(str, ori.example("lessons/watch-first-round").view(0, 0).hands[0]))
    expect(board[".ori-tip"]).to_have_text(f"Red's hand: {hand}.")
    expect(board[".ori-tip"]).to_be_in_viewport(ratio=1)

    board = reader.open("score").board()
    paste(Learner(board), ori.loads(long_row(15)))
    expect(board['.ori-felt-goes-on[data-way="down"]']).to_be_in_viewport(ratio=1)
    board[".ori-felt"].evaluate("felt => felt.scrollTo(0, 9999)")
    expect(board['.ori-felt-goes-on[data-way="up"]']).to_be_in_viewport(ratio=1)
    board[f"{act('play')}[data-arg=wait]"].tap()
    board.says("position 2")
    borders = board[".ori-options button"].evaluate_all("all => all.map((one) => getComputedStyle(one).borderColor)")
    assert len(borders) == 2 and len(set(borders)) == 1

    reader.page.set_viewport_size({"width": 844, "height": 390})
    expect(board.root).not_to_have_class(re.compile("ori-narrow"))
    assert sight.faults(board, ".ori-say, .ori-options button, .ori-bar button") == []
    board = reader.open("26").board()
    board.root.scroll_into_view_if_needed()
    expect(reader.page.locator(".ori-down")).to_have_count(0)
    assert sight.faults(board, ".ori-say, .ori-bar :is(button, select)") == []


def seeded_results(rule_sets):
    """Games by every bot, with hints, for each number of players and rule set. Its source is run on the site too."""
    import json

    import oriflamme as ori
    from oriflamme.bots import players
    from oriflamme.coach.hints import advise

    results = []
    for seed, (count, rules) in enumerate((n, r) for n in (3, 4, 5) for r in ("2019", rule_sets[n - 3])):
        bots = ["master", "search:200", "instinct", "thumb", "beginner", "greedy", "random"] * 2
        game = ori.Game.new(list("ABCDE"[:count]), seed=seed, rules=rules)
        while game.to_move:
            view = game.view(game.to_move)
            if game.steps % 20 == 0:
                results.append(repr(advise(view, seed, 1000)))
            game = game.play(players.choose(bots[seed // 2 + view.to_move], view, game.steps))
        results.append(game.dumps())
    return json.dumps(results)


UNTIL_KEPT = """async (url) => {
    for (let n = 0; n < 600 && !(await caches.match(url)); n++) await new Promise((on) => setTimeout(on, 50));
}"""
AFTER_A_START = """
import json, secrets, sys
specs = [getattr(module, "__spec__", None) for module in list(sys.modules.values())]
sources = [spec.name for spec in specs if spec and str(spec.origin).endswith(".py")]
json.dumps({"sources": sources, "hash": hash("word"), "seed": secrets.randbelow(10**18)})
"""


def test_a_later_start_is_from_a_snapshot_and_its_seeded_games_and_hints_equal_numba_s(browser, host):
    """Each Python that starts from nothing hashes words in its own way."""
    page = browser.new_page()
    first = json.loads(site_python(page, host)(AFTER_A_START))
    page.evaluate(UNTIL_KEPT, f"{next(host.folder.glob('pages-*')).name}/snapshot")
    python = site_python(page, host)
    later = json.loads(python(AFTER_A_START))
    assert (first["sources"], later["hash"]) == ([], first["hash"])
    assert later["seed"] != first["seed"]
    rule_sets = [str(random_rules(seed)) for seed in (2, 3, 7)]
    there = python(f"{inspect.getsource(seeded_results)}\nseeded_results({rule_sets})")
    page.close()
    assert json.loads(there) == json.loads(seeded_results(rule_sets))


@pytest.mark.parametrize(
    ("host", "restarts"), [("pyodide", False), ("quick", True), swept("pyodide", True)], indirect=["host"]
)
def test_a_worksheet_is_handed_out_with_a_qr_code_and_answered_offline_after_a_restart(visitor, host, restarts):
    person = visitor("phone")
    board = person.open("35").board()
    board.press("Copy our example")
    board.press("Hand it out")
    expect(board[".ori-qr svg"]).to_be_visible()
    route = board["[data-link]"].input_value().partition("#")[2]
    board = person.open(route).board()
    board.press("6. Its own family")
    board.pick("at 1")
    board.says("Not that one.")
    if restarts:
        person.wait_until_kept()
        host.is_cut = True
        person.restart()
        board = person.open(route).board()
    else:
        board.press("Go back")
    board["summary"].last.click()
    board.type("name", "Väinö")
    board.press("Get my code")
    table = ori.load_answers("combinations", board["[data-link]"].input_value())
    assert table[["pupil", "move", "right"]].to_numpy().tolist() == [["Väinö", "eliminate 1", False]]
