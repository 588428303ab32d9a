import re
from html import unescape

import pytest

from commands.service import Actor, Service
from commands.web.pages.history import PAGE


def words(answer):
    assert answer.status_code == 200, answer.text
    main = answer.text.partition("<main>")[2]
    return " ".join(unescape(re.sub(r"<[^>]*>", " ", re.sub(r"</?bdi>", "", main))).split())


def links(answer, start):
    return [unescape(it) for it in re.findall(f'href="({re.escape(start)}[^"]*)"', answer.text)]


def come_back_later(browser):
    browser.cookies = {name: it for name, it in browser.cookies.items() if "since" not in name}
    return browser.get("/")


def test_a_player_lands_on_their_own_characters(site):
    home = site.browser("Sam").get("/")
    assert "What Mara can do" in words(home)
    assert "/form?command=do+heal&who=Mara" in links(home, "/form")
    assert "/why?who=Mara&stat=actions" in links(home, "/why")
    assert not [it for it in links(home, "/") if "Odo" in it]


def test_a_player_with_no_character_is_told_so(site):
    assert "You have no character here yet" in words(site.browser("Kit").get("/"))


def test_only_its_player_and_the_gm_are_offered_a_sheets_actions(site):
    assert links(site.browser("Ann", gm=True).get("/sheet?who=Mara"), "/form")
    assert links(site.browser("Sam").get("/sheet?who=Mara"), "/record?")
    assert not links(site.browser("Jo").get("/sheet?who=Mara"), "/record?")


def test_a_correction_leads_the_page_for_one_whole_visit(site, gm):
    gm.play("adjust Mara gold=+5")
    sam = site.browser("Sam")
    sam.get("/")
    gm.play("void 7 --why Miscounted --yes\nadjust Odo gold=+77")
    home = come_back_later(sam)
    assert words(home).startswith("Your characters Corrected since your last visit #8")
    assert "Miscounted" in words(home)
    assert "gold 15 → 10" in words(home)
    assert "77" not in words(home)
    assert "#7: Adjusted for Mara" in words(home)
    assert "Corrected" in words(sam.get("/"))
    assert "last visit" not in words(come_back_later(sam))
    assert "Corrected" in words(sam.get(re.search(r'data-source="(.*?)"', home.text)[1]))


def test_neither_a_refresh_nor_the_gms_look_counts_as_a_visit(site, gm):
    sam, ann = site.browser("Sam"), site.browser("Ann", gm=True)
    sam.get("/")
    gm.play("adjust Mara gold=+5 --why Wages")
    sam.get("/?since=6")
    assert "Wages" in words(ann.submit("/see-as", {"player": "Sam"}))
    home = words(come_back_later(sam))
    assert "Since your last visit #7" in home
    assert "gold 10 → 15" in home


def test_the_gms_table_stays_short_and_finds_anyone(site, gm):
    ann = site.browser("Ann", gm=True)
    gm.play("\n".join(f"character add Hand{it:02}" for it in range(29, 0, -1)))
    gm.play("character add Søren --player Łukasz")
    home = ann.get("/")
    assert "/form?command=close" in links(home, "/form")
    assert "Still to act Hand01 6 actions left" in words(home)
    assert re.findall(r'data-row="(.*?)"', ann.get("/?find=lukasz").text) == ["Søren"]
    for address in links(home, "/form"):
        assert gm(f"{address.partition('=')[2].replace('+', ' ')} --help")


def test_every_number_leads_to_its_entries(site, gm):
    gm.play("""
        set Mara hp=14 max-hp=18
        give Mara gold
        condition add Mara Cursed
        faction add Guild
        standing Mara Guild +2
        adjust party gold=+30
        project tick Refit 2
    """)
    sam = site.browser("Sam")
    pages = [sam.get("/"), sam.get("/party")]
    found = {it: words(sam.get(it)) for page in pages for it in links(page, "/why")}
    assert found["/why?who=Mara&stat=hp"].startswith("Mara HP 14")
    assert found["/why?who=Mara&stat=max-hp"].startswith("Mara Max HP 18")
    assert found["/why?who=Mara&stat=gold"].startswith("Mara Gold 10")
    assert found["/why?who=Mara&held=item%3Agold"].startswith("Mara Gold 1 ")
    assert found["/why?who=Mara&faction=Guild"].startswith("Mara Standing with Guild 2")
    assert found["/why?project=Refit"].startswith("Refit Progress 2")
    assert any("Gold 30" in it for it in found.values())
    assert "now has Cursed" in words(sam.get(links(pages[0], "/log?who=Mara&amp;text")[0]))


def test_why_lists_what_no_longer_counts_and_an_entry_its_first_version(site, gm):
    gm.play("""
        adjust Mara gold=+5
        adjust Mara gold=+7
        void 7 --why Twice --yes
        amend 8 gold=+3 --why Less --yes
        adjust Mara gold=+100
        undo --yes
    """)
    sam = site.browser("Sam")
    why = sam.get("/why?who=Mara&stat=gold")
    assert links(why, "/entry") == [f"/entry?number={it}" for it in (11, 8, 7, 2)]
    assert re.findall(r"\+\d+ (?:not counted|makes \d+)", words(why)) == [
        "+100 not counted",
        "+3 makes 13",
        "+5 not counted",
        "+10 makes 10",
    ]
    now, first = words(sam.get("/entry?number=8")).split("As first written")
    assert "gold 10 → 13" in now
    assert "gold 15 → 22" in first
    assert "Less" in first.partition("Corrections")[2]


def test_an_entry_offers_each_role_its_own_ways_on(site):
    player = site.browser("Sam").get("/entry?number=4")
    assert links(player, "/query") == ["/query?entry=4"]
    assert not links(player, "/correct")
    secret = site.browser("Ann", gm=True).get("/entry?number=5")
    assert links(secret, "/reveal") == ["/reveal?entry=5"]
    assert len(links(secret, "/correct")) == 2


def test_no_page_tells_a_player_a_secret(site, gm):
    gm.play("""
        note Zzplot --who Mara --secret
        adjust Mara gold=+1 --why Zzbribe --secret
        faction add Zzcult --secret
        standing Mara Zzcult +2
        amend 8 --why Zzmore gold=+2 --yes
    """)
    pages = ["/", "/party", "/sheet?who=Mara", "/log", "/log?who=Mara", "/why?who=Mara&stat=gold"]
    pages += [f"/entry?number={it}" for it in range(1, 12)]
    sam, ann = site.browser("Sam"), site.browser("Ann", gm=True)
    seen = " ".join(words(ann.get(it)) for it in pages)
    assert all(f"Zz{it}" in seen for it in ("plot", "bribe", "cult", "mutiny", "more"))
    for address in pages:
        answer = sam.get(address)
        assert words(answer)
        assert "Zz" not in answer.text, address
    assert "No entry fits" in words(sam.get("/log?text=Zzplot"))
    for address in ("/why?project=Zzmut", "/why?who=Mara&faction=Zzcu"):
        answer = sam.get(address)
        assert answer.status_code == 404
        assert not re.search("Zzmutiny|Zzcult", answer.text)


@pytest.mark.parametrize("name", ["<i>x</i> & ?a=/..#", "ليلى"])
def test_a_name_stays_text_and_its_links_work(site, gm, name):
    gm.play(f"character add '{name}' gold=3 --player Kit")
    kit = site.browser("Kit")
    found = [kit.get("/"), kit.get("/party"), kit.get("/log")]
    found += [kit.get(it) for it in links(found[0], "/why")]
    found += [kit.get(it) for it in links(found[1], "/sheet") if it[11:] not in ("Mara", "Odo")]
    for answer in found:
        assert name in words(answer)
        assert "<i>x" not in answer.text


def test_pages_do_not_grow_with_history_and_lose_no_entry(site, gm, tmp_path):
    (tmp_path / "pay.txt").write_text("adjust Mara gold=+1\n" * (PAGE + 5))
    sam, sizes = site.browser("Sam"), []
    sam.get("/")
    for _ in range(2):
        gm(f"run {tmp_path / 'pay.txt'}")
        pages = ("/", "/party", "/sheet?who=Mara", "/log", "/why?who=Mara&stat=gold")
        sizes.append([sam.get(it).text.count("<") for it in pages])
    assert sizes[0] == sizes[1]
    pay = [*range(66, 6, -1)]
    for address, expected in (("/log?text=gold+%2B1", pay), (pages[-1], [*pay, 2])):
        numbers = []
        while address:
            answer = sam.get(address)
            numbers += [int(it.partition("=")[2]) for it in links(answer, "/entry")]
            older = re.search(r'href="([^"]*)" rel="next"', answer.text)
            address = older and unescape(older[1])
        assert numbers == expected


def test_a_search_for_nobody_keeps_what_was_typed(site):
    answer = site.browser("Sam").get("/log?who=Nemo&text=gold")
    assert answer.status_code == 404
    assert 'value="Nemo"' in answer.text
    assert "Entry 4" in words(site.browser("Sam").get("/log?text=%234"))


def test_the_log_finds_whole_words_however_they_are_accented(site, gm):
    gm.play("character add Al\ncharacter add Søren\nnote 'A tall tale'")
    sam = site.browser("Sam")
    assert links(sam.get("/log?text=al"), "/entry") == ["/entry?number=7"]
    assert links(sam.get("/log?text=soren"), "/entry") == ["/entry?number=8"]


def test_requests_and_offers_wait_on_the_pages_of_those_they_concern(site):
    sam, jo, kit = (site.browser(it) for it in ("Sam", "Jo", "Kit"))
    with Service.open("crew.campaign", Actor("Sam", gm=False)) as service:
        service.submit("do heal", {"who": "Mara"}, {})
        service.submit(
            "trade", {"who": "Mara", "with_": "Odo", "give": ["gold=2"], "get": ["gold=1"]}, {}
        )
    assert "Waiting for the GM" in words(sam.get("/"))
    assert "Waiting for Jo to accept" in words(sam.get("/"))
    assert "An offer from Sam" in words(jo.get("/"))
    assert "Waiting for the GM" not in words(jo.get("/"))
    assert "Waiting" not in words(kit.get("/"))
    assert "Asked by Sam" in words(site.browser("Ann", gm=True).get("/"))


def test_a_choice_waits_on_its_players_page_alone(gm, serve):
    gm.play("""
        init Crew --game lancer
        character add Mara --player Sam
        character add Odo --player Jo
        open
        do drink Mara Gossip --dice 15
    """)
    site = serve()
    assert links(site.browser("Sam").get("/"), "/choose") == ["/choose?who=Mara&entry=5"]
    assert not links(site.browser("Jo").get("/"), "/choose")


def test_open_projects_come_a_page_at_a_time(site):
    site.gm.play("\n".join(f"project add Hull{it:02} --target 4" for it in range(31)))
    sam = site.browser("Sam")
    first = sam.get("/party")
    assert "Hull01" in first.text
    assert "Hull00" not in first.text
    second = sam.get(*links(first, "/party?skipped"))
    assert "Hull00" in second.text
    assert "Hull01" not in second.text
