"""Invitations, and keeping a sign-in."""

import pytest

from commands.web.server import Listener
from tests.commands.web.conftest import Browser
from tests.commands.web.pressing import press, words


@pytest.fixture
def not_listening(monkeypatch):
    monkeypatch.setattr(Listener, "run", lambda _: None)


def test_the_secret_is_in_the_fragment_and_a_link_already_sent_leads_there(gm, site):
    address, _, secret = gm.json("invite Sam")["link"].partition("#")
    assert address == "http://127.0.0.1:8420/join"
    sent = site.stranger().get(f"/join/{secret}", follow=False)
    assert sent.headers["location"] == f"/join#{secret}"


def test_the_second_of_two_taps_signs_in_though_the_first_answer_was_lost(gm, site):
    link, sam, thief = gm.json("invite Sam")["link"], site.stranger(), site.stranger()
    page, thiefs = sam.open_link(link), thief.open_link(link)
    press(site.stranger(), page, "Join")
    assert "Mara" in words(press(sam, page, "Join"))
    assert gm.json("members")[0]["browsers"] == 1
    assert press(thief, thiefs, "Join").status_code == 401
    sam.submit("/sign-out")
    assert press(sam, page, "Join").status_code == 401


def test_a_ticket_that_could_be_guessed_uses_nothing_up(gm, site):
    link, sam = gm.json("invite Sam")["link"], site.stranger()
    assert sam.post("/join", data={"invitation": link, "ticket": ""}).status_code == 422
    assert sam.join(link).status_code == 303


def test_a_used_link_leads_home_for_someone_who_is_signed_in(gm, site):
    link, sam = gm.json("invite Sam")["link"], site.stranger()
    sam.join(link)
    assert sam.open_link(link).headers["location"] == "/"


def test_joining_as_another_warns_and_then_replaces_the_sign_in(gm, site):
    kit = site.browser("Kit", gm=True)
    page = kit.open_link(gm.json("invite Sam")["link"])
    assert "a GM, and joining signs that out" in words(page)
    press(kit, page, "Join")
    assert kit.get("/members").status_code == 403


def test_two_campaigns_at_one_address_keep_their_own_sign_ins(gm, site, serve):
    first = site.browser("Kit", gm=True)
    first.submit("/see-as", {"player": "Sam"})
    gm("init Other --game r10 -c other.campaign")
    second = Browser(serve("other.campaign").client)
    second.cookies = first.cookies
    second.join(gm.json("invite Kit --gm -c other.campaign")["link"])
    assert second.get("/members").status_code == 200
    second.submit("/sign-out")
    assert "This is what <b><bdi>Sam" in first.get("/menu").text


def test_a_cookie_from_an_earlier_version_still_serves(site):
    sam = site.browser("Sam")
    sam.cookies = {"downtime-8420": next(iter(sam.cookies.values()))}
    assert sam.get("/").status_code == 200


def test_a_gm_can_take_a_link_before_signing_out(site):
    kit = site.browser("Kit", gm=True)
    assert 'action="/sign-out"' not in kit.get("/menu").text
    link = press(kit, kit.get("/sign-out"), "Make myself a link first").text
    kit.submit("/sign-out")
    kit.join(link.partition("</textarea>")[0])
    assert kit.get("/members").status_code == 200


def test_a_start_ends_the_last_starts_link_and_no_other(gm, site, not_listening):
    first = gm.json("serve --port 0")["link"]
    [host] = gm.json("members")
    asked_for = gm.json(f"invite {host['player']} --gm")["link"]
    last = gm.json("serve --port 0")["link"]
    opened = [site.stranger().open_link(it).status_code for it in (first, asked_for, last)]
    assert opened == [401, 200, 200]


@pytest.mark.parametrize(
    ("typed", "sent"),
    [
        ("https://Bücher.example", "https://xn--bcher-kva.example"),
        ("http://straße.example:8080/", "http://xn--strae-oqa.example:8080"),
    ],
)
def test_a_name_outside_ascii_is_answered_as_browsers_send_it(
    gm, site, serve, not_listening, typed, sent
):
    printed = gm.json(f"serve --port 0 --url {typed}")
    assert printed["url"] == sent
    assert serve(url=sent).stranger().join(printed["link"]).status_code == 303


@pytest.mark.parametrize("whom", ["Sam,Jo", '"sam, Jo,Sam,"', "all", "--all"])
def test_several_players_get_a_link_each(gm, site, whom):
    made = gm.json(f"invite {whom}")
    assert sorted(it["player"] for it in made) == ["Jo", "Sam"]
    assert [it["player"] for it in gm.json("members")] == ["Jo", "Sam"]
    for it in made:
        assert f"invited as {it['player']}" in words(site.stranger().open_link(it["link"]))
    assert gm.json("invite --all") == []


@pytest.mark.parametrize("whom", ["", "Sam --all", "all --gm", "Sam,all", ",", "Sam," + "x" * 500])
def test_a_list_that_is_unclear_invites_nobody(gm, site, whom):
    gm.fails(f"invite {whom}", 2)
    assert gm.json("members") == []


def test_a_players_own_name_is_not_taken_apart(gm, site):
    gm('character add Wren --player "Smith, Al"')
    assert gm.json('invite "Smith, Al"')["player"] == "Smith, Al"


def test_the_site_invites_several_too(site):
    page = words(site.browser("Kit", gm=True).submit("/members", {"player": "Sam, Jo"}))
    assert "An invitation for Sam" in page
    assert "An invitation for Jo" in page


def test_a_store_that_takes_no_write_is_served_and_read(gm, site, not_listening, monkeypatch):
    sam = site.browser("Sam")
    sam.get("/")
    gm("adjust Mara gold=+5 --why Wages")
    monkeypatch.setattr(
        "ledger.store.sqlite_connection.uri_of", lambda path: f"{path.as_uri()}?mode=ro"
    )
    site.client.app.state.site.close()
    started = gm("serve --port 0")
    assert "read-only" in started.err
    assert "/join" not in started.out
    assert "Wages" in words(sam.get("/"))
