"""The API gives what the command line gives, and takes only what it should."""

import json
from pathlib import Path
from urllib.parse import quote

import pytest

HEAL = {"command": "do heal", "fields": {"who": "Mara", "facility": 2}}
READS = {
    "status": "status",
    "sheets": "sheet",
    "sheets?player=Jo": "sheet --player Jo",
    "sheets/mara": "sheet Mara",
    "sheets/Mara?at=2": "sheet Mara --at 2",
    "options/Mara": "options Mara",
    "projects": "projects",
    "factions": "factions",
    "threads?open=true": "threads --open",
    "shop": "shop",
    "schedules": "schedule",
    "timeline": "timeline",
    "rules": "rules",
    "log": "log",
    "log?who=Mara&limit=1": "log --who Mara -n 1",
    "entries/2": "show 2",
    "why/Mara/gold": "why Mara gold",
    "why?project=Refit": "why --project Refit",
    "why?stock=Rope": "why --stock Rope",
    "recap": "recap",
}


def adjust(gold, **more):
    return {"command": "adjust", "fields": {"who": "Mara", "stats": {"gold": gold}}, **more}


def test_reads_give_what_json_gives(gm, site):
    gm.play("""
        rules set dice=stand-in
        faction add Guild
        thread add "A debt"
        shop add Rope --price gold=2 --stock 3
        adjust Mara gold=-1.5
    """)
    keeper, sam = site.bot("GM", gm=True), site.bot("Sam")
    for path, line in READS.items():
        assert keeper.get(f"/api/{path}").json() == gm.json(line), path
        assert sam.get(f"/api/{path}").json() == gm.json(f"{line} --as Sam"), path
    assert keeper.get("/api/projects?as=Sam").json() == gm.json("projects --as Sam")
    assert sam.post("/api/odds", json=HEAL).json() == gm.json("odds heal Mara --facility 2")


@pytest.mark.parametrize("name", ["AC/DC", "Søren? #1 50%", "ليلى"])
def test_odd_names(gm, site, name):
    gm(["character", "add", name, "gold=3"])
    gm(["give", name, "Rope 1/2"])
    keeper, who = site.bot("GM", gm=True), quote(name, safe="")
    assert keeper.get(f"/api/sheets/{who}").json()["name"] == name
    assert keeper.get(f"/api/options/{who}").json()["who"] == name
    assert keeper.get(f"/api/why/{who}/gold").json()["value"] == 3
    assert keeper.get(f"/api/why/{who}/Rope%201%2F2").json()["value"] == 1


def test_the_log_is_paged(site):
    sam, path, pages = site.bot("Sam"), "/api/log?limit=2", []
    while path:
        page = sam.get(path)
        pages.append([it["entry"] for it in page.json()])
        path = page.links.get("next", {}).get("url")
    assert pages == [[5, 6], [3, 4], [1, 2]]
    for query in ("limit=201", "limit=0", "whom=Mara", "text=%00"):
        assert sam.get(f"/api/log?{query}").status_code == 422


def test_a_retry_makes_one_entry(gm, site):
    keeper = site.bot("Kit", gm=True)
    first, again = (keeper.post("/api/entries", json=adjust(-1.5, key="m1")) for _ in range(2))
    assert [(it.status_code, it.json()["entry"]) for it in (first, again)] == [(201, 7)] * 2
    assert (first.json()["repeat"], again.json()["repeat"]) == (False, True)
    assert (gm.stat("Mara", "gold"), gm.json("show 7")["by"]) == (8.5, "Kit")


def test_a_dry_run_writes_nothing(gm, site):
    for bot in (site.bot("GM", gm=True), site.bot("Sam")):
        preview = bot.post("/api/entries", json=HEAL | {"dry_run": True})
        assert (preview.status_code, preview.json()["rolls"]) == (200, [])
    assert gm.head() == 6


def test_a_correction_never_settles_a_conflict_by_itself(gm, site):
    gm("do heal Mara --facility 2 --result success")
    keeper = site.bot("GM", gm=True)
    refused = keeper.post("/api/entries/6/void")
    assert (refused.status_code, refused.json()["code"]) == (409, "conflicts")
    assert [it["entry"] for it in refused.json()["conflicts"]] == [7]
    assert gm.head() == 7
    assert keeper.post("/api/entries/6/void", json={"drop": [7]}).status_code == 201
    assert gm.stat("Mara", "wounds") == 3
    assert keeper.post("/api/entries/2/amend", json={"fields": {"gold": 4}}).status_code == 201
    assert gm.stat("Mara", "gold") == 4
    assert keeper.post("/api/undo").status_code == 201
    assert gm.stat("Mara", "gold") == 10


def test_no_path_on_the_host_is_read(gm, site):
    text = '[stats.luck]\nlabel = "Luck"\n'
    Path("own.toml").write_text(text)
    keeper, by_path = site.bot("GM", gm=True), {"fields": {"file": "own.toml"}}
    assert keeper.post("/api/entries", json=by_path | {"command": "rules add"}).status_code == 403
    assert keeper.post("/api/homebrew", json={"file": "a.toml", "text": text}).status_code == 201
    assert keeper.post("/api/entries/7/amend", json=by_path).status_code == 403
    assert gm.head() == 7


def test_errors_have_one_shape(gm, site):
    gm("close")
    keeper, sam = site.bot("GM", gm=True), site.bot("Sam")
    answers = [
        (401, site.stranger().get("/api/status")),
        (403, sam.post("/api/undo")),
        (404, sam.get("/api/why?project=Zzmutiny")),
        (404, sam.get("/api/nothing")),
        (405, sam.send("DELETE", "/api/log")),
        (409, keeper.post("/api/entries", json=HEAL)),
        (413, keeper.post("/api/entries", content=b" " * 2**21)),
        (422, keeper.post("/api/entries", json=HEAL | {"dice": [6]})),
    ]
    for status, answer in answers:
        assert (answer.status_code, set(answer.json())) == (
            status,
            {"error", "hint", "code", "data"},
        )


def test_malformed_json_is_bad_input(gm, site):
    keeper = site.bot("GM", gm=True)
    values = ["[" * 100_000 + "]" * 100_000, "[[[1]]]", "9" * 5000, "9" * 30, "1e999", "NaN"]
    values += ['"\\u0000"', '"\\ud800"', '{"\\ud800": 1}', "", '"\xff"']
    bodies = [json.dumps(adjust("X")).replace('"X"', it) for it in values]
    bodies += [json.dumps(adjust(1, why="X")).replace('"X"', it) for it in values]
    bodies += [json.dumps(adjust(1) | {it: 1}) for it in ("\ud800", "\0")]
    bodies += [json.dumps({"command": "note", "fields": {"\ud800": 1}}), "[]", "null", ""]
    for body in bodies:
        headers = {"content-type": "application/json"}
        answer = keeper.post("/api/entries", content=body.encode("latin-1"), headers=headers)
        assert (answer.status_code, answer.json()["code"]) == (422, "bad-request"), body[:99]
    assert "application/json" in keeper.post("/api/entries", data={"a": 1}).json()["error"]
    assert gm.head() == 6


@pytest.mark.parametrize("path", ["/api/entries", "/api/requests"])
def test_a_player_who_gives_what_is_the_gms_is_refused(gm, site, path):
    gm("rules set self-serve=heal dice=stand-in")
    sam = site.bot("Sam")
    bodies = [HEAL | it for it in ({"by": "Jo"}, {"override": "Mine"}, {"seen_by": ["Jo"]})]
    bodies += [
        HEAL | {"fields": HEAL["fields"] | it}
        for it in ({"dice": "6,6"}, {"result": "success"}, {"who": "Odo"})
    ]
    if path == "/api/entries":
        bodies += [HEAL | {"before": 6}]
        bodies += [it | {"dry_run": True} for it in bodies]
    for body in bodies:
        assert sam.post(path, json=body).status_code == 403, body
    assert (gm.head(), gm.json("requests --all")) == (7, [])


def test_a_request_is_made_once_and_approved(gm, site):
    keeper, sam = site.bot("GM", gm=True), site.bot("Sam")
    for _ in range(2):
        made = sam.post("/api/entries", json=HEAL | {"key": "m1"})
        assert (made.status_code, made.json()["request"]) == (202, 1)
    assert keeper.get("/api/requests").json() == gm.json("requests")
    assert (site.bot("Jo").get("/api/requests").json(), gm.head()) == ([], 6)
    approval = {"fields": {"result": "success"}, "key": "m2"}
    for _ in range(2):
        done = keeper.post("/api/requests/1/approve", json=approval)
        assert (done.status_code, done.json()["entry"]) == (201, 7)
    assert sam.get("/api/requests/1").json()["status"] == "approved"
    assert sam.post("/api/requests/1/withdraw").status_code == 409
    assert gm.stat("Mara", "wounds") == 1


def test_a_self_serve_trade_is_recorded_when_accepted(gm, site):
    gm("rules set self-serve=trade")
    gm("give Odo Rope")
    fields = {"who": "Mara", "with_": "Odo", "give": ["gold=2"], "get": ["Rope"]}
    offer = site.bot("Sam").post("/api/entries", json={"command": "trade", "fields": fields})
    assert (offer.status_code, gm.stat("Odo", "gold")) == (202, 5)
    assert site.bot("Jo").post("/api/requests/1/accept").status_code == 201
    assert (gm.stat("Odo", "gold"), gm.holdings("Mara")) == (7, {"Rope": 1})


def test_a_field_of_the_wrong_shape_is_bad_input(site):
    keeper = site.bot("GM", gm=True)
    for settings in (True, 1.5, [1]):
        body = {"command": "rules set", "fields": {"settings": settings}}
        assert keeper.post("/api/entries", json=body).status_code == 422
    nested = {"fields": {"gold": {"gold": 1}}}
    assert keeper.post("/api/entries/2/amend", json=nested).status_code == 422
