"""Every game's site is walked as its GM and as a player, who have never seen a terminal."""

import re
from html import unescape
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

import pytest

from commands.cli.admin.demo import examples
from commands.service import Actor, Service
from tests.commands.web.pressing import Forms

JARGON = {
    "a flag": r"(?<![\w-])--[a-z]\S*",
    "key=value": r"\S*[\w\"]=\S*",
    "an id": r"\b\d+\.[a-z]\w*-?\d*|\b[cfhpstw]\d+(?:\.[a-z]\w*)?\b",
    "a command": r"`[^`]*`|\bdowntime (?:do|open|close|show|log|undo|amend|void|reveal)\b",
    "a placeholder": r"\b(?:NAME|STAT|ITEM|WHO|VALUE|ENTRY|FILE|PROJECT|N)\b|\[default",
    "a glyph": "[█░▓▒▁-▇─│┌└├●○■□]",
    "a part": "[\ufdd0\ufdd1\ufffd]",
    "a program's words": r"\bBad [a-z]|\bThe \w+s is\b|the same line|\bware of entry|, kind \w",
}
# Of a form: a box to type in, a chip to tick, and the first option of a list that needs a pick.
BOX = r'<(?:input|textarea)(?![^>]*"(?:hidden|checkbox|radio)")[^>]*? name="([fs]-[^"]+)"([^>]*)'
CHIP = r'type="(?:radio|checkbox)" name="(f-[^"]+)" value="([^"]+)'
PICKER = (
    r'<select [^>]*name="(f-[^"]+)"(?:[^>]* required|[^>]*: 1")>'
    r'\s*<option value="">[^<]*</option>\s*<option value="([^"]+)'
)


def visible_text(html):
    html = re.sub(r"(?s)<(script|noscript|textarea|code)\b.*?</\1>|</?bdi>", "", html)
    shown = re.sub(r'<[^>]*? placeholder="([^"]*)"[^>]*>', r"\n\1\n", html)
    return unescape(re.sub(r"<[^>]+>", "\n", shown))


def jargon_in(html):
    for line in visible_text(html).splitlines():
        yield from ((kind, line.strip()) for kind, it in JARGON.items() if re.search(it, line))


def links(page, path):
    found = re.findall(rf'href="({path}[^"#]*)', page.text)
    return list(dict.fromkeys(map(unescape, found)))


def forms_to_try(menu, path, game):
    """Those that every game has are tried in one that has coins, and days to spend."""
    with Service.open(path, Actor("GM")) as service:
        rules = service.view().rules
        for address in links(menu, "/form"):
            [command] = parse_qs(urlsplit(address).query)["command"]
            home = rules.decision(command).__module__
            if game == "5e" or not home.startswith(("ledger.decisions", "ledger.rulebook")):
                yield address


class Walk:
    def __init__(self):
        # By what was found, where it was first seen.
        self.jargon, self.remedies, self.statuses = {}, {}, set()

    def read(self, browser, page, where):
        assert page.status_code < 500, where
        self.statuses.add(page.status_code)
        for found in jargon_in(page.text):
            self.jargon.setdefault(found, where)
        for row in re.findall(r'(?s)class="row remedies">.*?</p>', page.text):
            for address in re.findall(r'href="(/[^"]*)', row):
                self.remedies[browser, unescape(address).partition("&_back")[0]] = where
        return page

    def open(self, browser, address):
        return self.read(browser, browser.get(address), address)

    def fill_in(self, browser, address, ways):
        """Sends the form empty, with nonsense, or with a number in each box that needs one."""
        page = self.open(browser, address)
        for action, untouched, _ in Forms(page.text).forms:
            if action != "/form":
                continue
            boxes = re.findall(BOX, page.text)
            needed = [name for name, rest in boxes if "required" in rest or "amount" in name]
            picks = re.findall(CHIP, page.text) + re.findall(PICKER, page.text)
            first = {name: unescape(it) for name, it in reversed(picks)}
            picked = {name: it for name, it in first.items() if not any(untouched.get(name, ()))}
            fillings = {"empty": {}, "nonsense": picked | {name: "?" for name, _ in boxes}}
            fillings |= {it: picked | dict.fromkeys(needed, it) for it in ("9999", "1")}
            for name in ways:
                sent = browser.post("/form", data=untouched | fillings[name])
                self.read(browser, sent, f"{address} sent with {name}")

    def look_around(self, browser):
        pages = [self.open(browser, it) for it in ("/", "/party", "/shop", "/recap", "/choose")]
        self.open(browser, "/requests")
        for sheet in links(pages[1], "/sheet"):
            for address in links(self.open(browser, sheet), "/why")[:1]:
                self.open(browser, address)
        older = ["/log"]
        while older:
            log = self.open(browser, older[0])
            older = links(log, r"/log\?before")
            for address in links(log, "/entry")[::8]:
                self.open(browser, address)


def test_jargon_is_recognized():
    for said in ("Amends entry 14: days=2", "Thread 23.s14-28", "Give --price", "███░░", "`open`"):
        assert list(jargon_in(f"<p>{said}</p>"))
    assert not list(jargon_in('<a href="/why?who=c2">Mara rolls 2d6 for 1.5 gp</a>'))


@pytest.mark.parametrize("game", examples())
def test_no_page_talks_like_a_terminal(gm, serve, monkeypatch, game):
    monkeypatch.setattr("commands.web.server.Listener.run", lambda _: None)
    printed = gm.json(f"demo --game {game} --serve --port 0 --no-browser")
    [path] = Path(f"demo-{game}").iterdir()
    site, walk = serve(str(path), printed["url"]), Walk()
    player, host = site.stranger(), site.stranger()
    player.join(printed["players"]["Sam"])
    host.join(printed["link"])

    for address in forms_to_try(walk.open(player, "/record"), path, game):
        walk.fill_in(player, address, ("9999", "1"))
    walk.open(host, "/requests")
    forms = forms_to_try(walk.open(host, "/record"), path, game)
    # Last, those that would leave nobody to act, or no period to act in.
    for address in sorted(forms, key=lambda it: "=do+" not in it):
        walk.fill_in(host, address, ("empty", "nonsense", "1"))
    for browser in (player, host):
        walk.look_around(browser)
    for entry in (2, 12, 20):
        for how in ("amend", "void"):
            walk.open(host, f"/correct?how={how}&entry={entry}")
    walk.open(host, "/correct?how=undo")

    assert {200, 409, 422} <= walk.statuses
    for (browser, address), where in list(walk.remedies.items()):
        assert browser.get(address).status_code == 200, f"{where} offers {address}"
    found = [f"{kind}: {line} [{where}]" for (kind, line), where in walk.jargon.items()]
    assert not found, "\n".join(found)
