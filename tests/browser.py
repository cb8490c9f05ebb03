"""A real browser, which may reach only files and loopback."""

import os
import shutil
from contextlib import contextmanager
from urllib.parse import unquote, urlsplit

import pytest
from playwright.sync_api import sync_playwright

QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-gpu",
    "--no-proxy-server",
]


@contextmanager
def chromium():
    if not (path := shutil.which("chromium") or shutil.which("chromium-browser")):
        (pytest.fail if os.environ.get("HUMANSEARCH_REQUIRE_DATA") else pytest.skip)(
            "needs chromium on PATH"
        )
    with sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=path, args=QUIET)
        yield browser
        browser.close()


@contextmanager
def window(browser, **options):
    """A page whose script must not fail, and whose requests must not leave this computer."""
    size, faults = {"width": 1280, "height": 800}, []
    context = browser.new_context(**{"viewport": size, "screen": size} | options)
    context.set_default_timeout(20_000)
    context.on("weberror", lambda error: faults.append(error.error))

    def refuse(route):
        faults.append(route.request.url)
        route.abort()

    context.route(lambda url: urlsplit(url).hostname not in (None, "127.0.0.1"), refuse)
    yield context.new_page()
    context.close()
    assert not faults


def check_links(page, path):
    """Every link lands: on a file that exists, or with its target in view and not under the
    menu or the filters."""
    page.goto(path.as_uri())
    for link in set(
        page.eval_on_selector_all(
            "a, img, iframe", "all => all.map(a => a.getAttribute('href') ?? a.getAttribute('src'))"
        )
    ):
        assert link.startswith(("#", "data:")) or (path.parent / unquote(link)).is_file(), link
    missed = page.evaluate(
        """() => {
            const links = [...document.querySelectorAll('a[href^="#"]')];
            return [...new Map(links.map(link => [link.hash, link])).values()].filter(link => {
                link.click();
                const target = document.getElementById(decodeURIComponent(link.hash.slice(1)));
                const box = target?.getBoundingClientRect();
                if (!(box?.height > 0 && box.top >= 0 && box.top < innerHeight)) return true;
                const onTop = document.elementFromPoint(box.left + 5, box.top + 3);
                return Boolean(onTop?.closest("nav, #filters") ?? !onTop);
            }).map(link => link.hash);
        }"""
    )
    assert not missed
    names = page.eval_on_selector_all("[id]", "all => all.map(each => each.id)")
    assert len(names) == len(set(names))
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
