"""The tasks in a real browser, against a real server on loopback."""

import threading
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect
from werkzeug.middleware.dispatcher import DispatcherMiddleware
from werkzeug.serving import make_server

from browser import window
from experiments import desk_at, dump, new_folder
from humansearch.experiment.server import create_app

SHORT = {name: {"choices": 2, "grids_per_block": 1} for name in ("E2", "E3", "E4", "control")}


@pytest.fixture(scope="module")
def desk(tmp_path_factory):
    folder = new_folder(
        tmp_path_factory.mktemp("folder"), E1={"choices": 4, "grids_per_block": 1}, **SHORT
    )
    (folder / "consent.txt").write_text("<b>Plain</b> text")
    with desk_at(folder) as found:
        yield found


@pytest.fixture(scope="module")
def address(desk):
    """Under a sub-path, as behind a proxy."""
    server = make_server(
        "127.0.0.1", 0, DispatcherMiddleware(None, {"/lab": create_app(desk)}), threaded=True
    )
    threading.Thread(target=server.serve_forever, daemon=True).start()
    yield f"http://127.0.0.1:{server.port}/lab"
    server.shutdown()


@contextmanager
def answered(page):
    with page.expect_response("**/act") as reply:
        yield
    reply.value.finished()


def advance(page):
    """One action on whatever the screen is, and then the wait for the next."""
    main = page.locator("main")
    before, buttons = main.inner_html(), page.locator("main button")
    if page.locator("fieldset").count():
        for answer in ("It pays again", "To earn as many", "Yes"):
            for each in page.locator("fieldset label", has_text=answer).all():
                each.click()
        for each in page.locator("textarea").all():
            each.fill("<img src=x onerror=alert(1)>")
    with answered(page):
        if buttons.count():
            buttons.first.click()
        elif page.locator(".tile").count():
            page.locator(".tile").nth(7).click()
        else:
            page.keyboard.press(page.locator("kbd").last.inner_text())
    page.wait_for_function(
        (
            "before => document.querySelector('main').innerHTML !== before && "
            "!document.querySelector('.pulled')"
        ),
        arg=before,
    )


def begin(page, link, until):
    page.goto(link)
    page.get_by_text("I agree to take part").click()
    page.get_by_text("How to play").wait_for()
    while not page.locator(until).count():
        advance(page)


def stored(desk, who, what):
    with desk.records.transaction(writing=False) as link:
        query = (
            f"SELECT {what} FROM actions JOIN people USING (person) WHERE recruitment_id = ? AND "
            "option NOT NULL"
        )
        return [row[0] for row in link.execute(query, (who,))]


@pytest.mark.parametrize(
    ("name", "choices"),
    [
        ("E1", 16),
        ("E2", 8),
        ("E3", 10),
        ("E4", 10),
        ("control", 6),
        ("bandits", None),
        ("mine", 6),
        ("myarms", 6),
    ],
)
def test_each_experiment_is_played_from_consent_to_the_code(page, desk, address, name, choices):
    begin(page, f"{address}/{name}?PROLIFIC_PID=all{name}&STUDY_ID=s&SESSION_ID=t", ".code")
    codes = stored(desk, f"all{name}", "code")
    assert page.inner_text(".code") == codes[0] and len(codes) == (choices or len(codes))
    assert (
        all(stored(desk, f"all{name}", "automated"))
        and min(stored(desk, f"all{name}", "milliseconds")) > 0
    )


def test_a_lab_id_is_asked_for_and_declining_records_nothing(page, desk, address):
    before = dump(desk)
    page.goto(f"{address}/E1/")
    page.get_by_label("Your participant id").fill("lab-7")
    page.keyboard.press("Enter")
    expect(page.get_by_text("<b>Plain</b> text")).to_be_visible()
    page.get_by_text("I do not agree").click()
    assert "Nothing was recorded" in page.inner_text("main") and dump(desk) == before


def test_a_phone_is_refused_before_it_is_assigned(browser, desk, address):
    before, size = dump(desk), {"width": 390, "height": 844}
    with window(browser, viewport=size, screen=size, is_mobile=True, has_touch=True) as page:
        page.goto(f"{address}/E1/?id=phone")
        expect(page.get_by_text("not a phone or tablet")).to_be_visible()
    assert dump(desk) == before


def stop_the_clock(page):
    page.clock.pause_at(page.evaluate("Date.now() / 1000 + 1"))


def test_each_reward_vanishes_after_its_own_second_and_a_half_and_leaves_no_mark(page, address):
    page.clock.install()
    begin(page, f"{address}/E1/?id=vanish", ".tile")
    stop_the_clock(page)
    tiles, blank = page.locator(".tile"), page.locator(".grid").screenshot()
    for tile, milliseconds in ((3, 1000), (4, 499)):
        tiles.nth(tile).click()
        expect(tiles.nth(tile)).not_to_be_empty()
        page.clock.run_for(milliseconds)
    assert tiles.nth(3).inner_text()
    page.clock.run_for(1)
    assert not tiles.nth(3).inner_text() and tiles.nth(4).inner_text()
    page.clock.run_for(1000)
    assert page.locator(".grid").screenshot() == blank
    page.reload()
    expect(page.get_by_text("Clicks left: 2")).to_be_visible()
    assert not page.inner_text(".grid").strip()


def test_a_pull_pays_after_200_milliseconds_and_a_held_key_pulls_once(page, desk, address):
    page.clock.install()
    begin(page, f"{address}/myarms/?id=lever", ".machine")
    stop_the_clock(page)
    with answered(page):
        page.keyboard.down("1")
    page.clock.run_for(199)
    assert "Total pulls: 0" in page.inner_text("header")
    page.clock.run_for(1)
    expect(page.get_by_text("Total pulls: 1")).to_be_visible()
    page.keyboard.down("1")
    assert not page.locator(".pulled").count() and stored(desk, "lever", "option") == [0]


def test_going_offline_and_a_lost_reply_cost_no_turn(page, desk, address):
    begin(page, f"{address}/E1/?id=offline", ".tile")
    page.context.set_offline(True)
    page.locator(".tile").nth(1).click()
    expect(page.get_by_text("The connection was lost")).to_be_visible()
    page.context.set_offline(False)
    expect(page.get_by_text("Clicks left: 3")).to_be_visible()

    def lose_the_reply(route):
        route.fetch()
        route.abort()

    page.route("**/act", lose_the_reply, times=1)
    page.locator(".tile").nth(2).click()
    expect(page.get_by_text("Clicks left: 2")).to_be_visible()
    expect(page.locator("#paused")).to_be_hidden()
    assert stored(desk, "offline", "option") == [1, 2]


def test_a_second_tab_is_brought_up_to_date(page, desk, address):
    begin(page, f"{address}/E1/?id=tabs", ".tile")
    other = page.context.new_page()
    other.goto(page.url)
    for tile in (1, 2):
        with answered(other):
            other.locator(".tile").nth(tile).click()
    page.locator(".tile").nth(3).click()
    expect(page.get_by_text("Clicks left: 2")).to_be_visible()
    assert stored(desk, "tabs", "option") == [1, 2]
