"""Several campaigns on one server, and that nobody crosses from one to another."""

import re
import shutil
from contextlib import ExitStack
from html import unescape
from pathlib import Path
from secrets import token_urlsafe

import pytest
from fastapi.routing import iter_route_contexts
from starlette.testclient import TestClient

from commands.service import Service
from commands.web import limits, shelf
from commands.web.addresses import own_address
from commands.web.folder import Folder
from commands.web.server import Listener
from ledger import Ledger
from ledger.store.sign_ins import SignIns
from tests.commands.web.conftest import CREW, URL, Browser
from tests.commands.web.roles import ANYONE
from tests.commands.web.test_roles import RULES, played  # noqa: F401

ADDRESSES = re.compile(r'\b(?:href|src|action|formaction|data-[\w-]+)="(/[^"]*)"')


@pytest.fixture
def host():
    with ExitStack() as stack:

        def start(url=URL):
            return stack.enter_context(TestClient(Folder(Path(), url), base_url=url))

        yield start


def joined(client, name, link):
    browser = Browser(client)
    browser.post(f"/c/{name}/join", data={"invitation": link, "ticket": token_urlsafe()})
    return browser


def bot(client, token):
    return Browser(client, {"authorization": f"Bearer {token}"})


def the_owner(client):
    browser = Browser(client)
    browser.post("/join", data={"invitation": client.app.key.invitation}, follow=False)
    return browser


def asked(browser, root, rule, token=""):
    method, path = rule.route.split()
    address, sent = rule.sample or path.format(invitation="x"), {}
    if method == "POST":
        body = rule.body or {}
        sent = {"json": body} if path.startswith("/api/") else {"data": body | {"token": token}}
    return browser.send(method, root + address, follow=False, **sent)


def form_token(browser, address):
    return re.search(r'name="token" value="(\w+)"', browser.get(address).text)[1]


def stored(file):
    with Ledger.open(file) as ledger:
        return ledger.store.sql("SELECT count(*) FROM stored_events"), SignIns(
            ledger.store
        ).passes()


def test_no_route_of_a_copy_takes_the_originals_members_or_the_owner(gm, host, monkeypatch):
    monkeypatch.setattr(limits, "FAILED_SIGN_INS", 10_000)
    gm.play(CREW)
    client = host()
    browser = joined(client, "crew", gm.json("invite Kit --gm")["link"])
    script = bot(client, gm.json("invite Kit --gm --token")["token"])
    unused, token = gm.json("invite Jo")["link"], form_token(browser, "/c/crew/sign-out")
    shutil.copy("crew.campaign", "copy.campaign")
    for visitor in (browser, script, the_owner(client)):
        for rule in (it for it in RULES if it.statuses != ANYONE):
            assert asked(visitor, "/c/copy", rule, token).status_code == 401, rule.route
    assert joined(client, "copy", unused).get("/c/copy/").status_code == 401
    assert stored("copy.campaign") == (stored("crew.campaign")[0], [])
    assert [it.get("/c/crew/api/status").status_code for it in (browser, script)] == [200, 200]


def test_only_the_owner_passes_at_the_root_and_no_one_else_learns_a_name(gm, host):
    gm.play(CREW)
    client = host()
    kit = joined(client, "crew", gm.json("invite Kit --gm")["link"])
    token = form_token(kit, "/c/crew/sign-out")
    public = ("/static/", "/join", "/c/", "/healthz", "/manifest", "/icon-")
    for route in iter_route_contexts(client.app.root_app.routes):
        for method in route.methods - {"HEAD"}:
            for visitor in (kit, Browser(client)):
                answer = visitor.send(method, route.path_format, data={"token": token})
                assert "crew" not in answer.text.lower()
                assert answer.status_code == 401 or route.path_format.startswith(public)


def test_no_address_leaves_the_prefix(gm, played, host):  # noqa: F811
    client, leaving = host(), set()
    browsers = [joined(client, "crew", gm.json(f"invite {it}")["link"]) for it in ("Sam", "K --gm")]
    for browser in browsers:
        token = form_token(browser, "/c/crew/sign-out")
        for rule in sorted(RULES, key=lambda it: it.route.startswith("POST")):
            if rule.route in ("POST /sign-out", "POST /see-as", "GET /workbook"):
                continue
            answer = asked(browser, "/c/crew", rule, token)
            assert answer.status_code != 401, rule.route
            found = [unescape(it) for it in ADDRESSES.findall(answer.text)]
            for header in ("location", "link", "refresh"):
                found += re.findall(r"(?:^|<|url=)(/[^>]*)", answer.headers.get(header, ""))
            leaving |= {
                f"{rule.route}: {it}" for it in found if not re.match(r"/c/crew(/(?!c/)|$)", it)
            }
            assert all("Path=/c/crew/;" in it for it in answer.headers.get_list("set-cookie"))
    assert not leaving, "\n".join(sorted(leaving))
    log = browsers[1].get("/c/crew/api/log?limit=1")
    assert log.headers["link"].startswith("</c/crew/api/log?")
    assert browsers[1].get("/c/crew/api/openapi.json").json()["servers"] == [{"url": "/c/crew"}]


@pytest.mark.parametrize("address", ["/../other/", "/c/crew/%2e%2E/other/", "/..\\other", "//x"])
def test_a_way_back_cannot_climb_out(address):
    assert own_address(address) == ""
    assert own_address("/log?text=/../") == "/log?text=/../"


def test_a_renamed_file_keeps_its_members_and_its_copy_does_not(gm, host):
    gm.play(CREW)
    token = gm.json("invite Sam --token")["token"]
    shutil.copy("crew.campaign", "second.campaign")
    Path("crew.campaign").rename("first.campaign")
    sam = bot(host(), token)
    statuses = [sam.get(f"/c/{it}/api/status").status_code for it in ("first", "second")]
    assert statuses == [200, 401]


def test_an_invitation_made_for_a_copy_opens_the_copy_alone(gm, host):
    gm.play(CREW)
    gm("invite Jo")
    shutil.copy("crew.campaign", "copy.campaign")
    sam = bot(host(), gm.json("invite Sam --token -c copy.campaign")["token"])
    assert [sam.get(f"/c/{it}/api/status").status_code for it in ("copy", "crew")] == [200, 401]


@pytest.mark.parametrize("url", [URL, "https://downtime.example.org"])
def test_the_owners_link_works_once_and_leads_into_any_campaign(gm, host, url):
    gm.play(CREW)
    Path("crew.campaign").rename("Café 50%.campaign")
    client, root = host(url), "/c/Caf%C3%A9%2050%25"
    link, owner = client.app.key.invitation, the_owner(client)
    assert Browser(client).post("/join", data={"invitation": link}).status_code == 401
    assert owner.post("/enter", data={"name": "Café 50%"}).status_code == 403
    sent = {"name": "Café 50%", "token": form_token(owner, "/")}
    assert owner.post("/enter", data=sent | {"name": "../x"}).status_code == 404
    answer = owner.post("/enter", data=sent, follow=False)
    assert answer.headers["location"] == f"{root}/"
    assert answer.headers["set-cookie"].startswith("__Secure-") == url.startswith("https")
    assert owner.get(f"{root}/members").status_code == 200
    assert owner.get(root, follow=False).headers["location"] == f"{root}/"
    assert gm.json("invite Sam")["link"].startswith(f"{url}{root}/join#")


def test_a_restart_keeps_the_addresses(gm, host, monkeypatch):
    monkeypatch.setattr(Listener, "run", lambda _: None)
    empty = gm.json("serve --port 0")
    assert (empty["campaigns"], empty["link"].partition("#")[0]) == ({}, f"{empty['url']}/join")
    gm.play(CREW)
    assert "campaigns" not in gm.json("serve --port 0")
    host().get("/c/crew/healthz")
    again = gm.json("serve --port 0")
    assert again["campaigns"] == {"crew": f"{again['url']}/c/crew/"}
    assert "no such folder" in gm.fails("serve crew.campaign", 2)


def test_only_a_few_campaigns_stay_open(gm, host, monkeypatch):
    gm.play(CREW)
    for number in range(shelf.KEPT + 4):
        shutil.copy("crew.campaign", f"{number}.campaign")
    still_open, opening, closing = set(), Service.open, Service.close

    def noted(*given):
        still_open.add(service := opening(*given))
        return service

    monkeypatch.setattr(Service, "open", noted)
    monkeypatch.setattr(Service, "close", lambda it: (still_open.discard(it), closing(it)))
    client = host()
    for name in client.app.names():
        assert client.get(f"/c/{name}/healthz").text == "ok"
    # One more may be open for its calendar.
    assert shelf.KEPT <= len(still_open) <= shelf.KEPT + 1


def test_health_follows_the_store_and_one_bad_file_spoils_no_other(gm, site, host):
    assert site.stranger().get("/healthz").text == "ok"
    Path("bad.campaign").write_text("not a campaign")
    client = host()
    statuses = [client.get(f"{it}/healthz").status_code for it in ("", "/c/crew", "/c/bad", "/c/x")]
    assert statuses == [200, 200, 503, 404]
    assert "bad (cannot be opened)" in the_owner(client).get("/").text
    Path("crew.campaign").unlink()
    answer = site.stranger().get("/healthz")
    assert (answer.status_code, "crew" in answer.text.lower()) == (503, False)


@pytest.mark.parametrize(
    ("url", "warns"),
    [(URL, True), ("http://localhost:1", True), ("http://192.168.1.20:8420", False)],
)
def test_an_invitation_says_when_no_phone_can_reach_it(gm, serve, monkeypatch, url, warns):
    monkeypatch.setattr(Listener, "run", lambda _: None)
    gm.play(CREW)
    assert ("For phones" in gm(f"serve --port 0 --url {url}").out) == warns
    assert ("No phone can reach" in gm("invite Sam").out) == warns
    assert "No phone" not in gm("invite Sam --token").out
    page = serve(url=url).browser("Kit", gm=True).submit("/members", {"player": "Jo"})
    assert ("No phone can reach" in page.text) == warns
