from ledger.campaign import Campaign


def campaign_with(threads):
    campaign = Campaign()
    for number, (text, status) in threads.items():
        campaign.create(f"t{number}", text=text, status=status)
    return campaign


def test_what_is_packed_away_comes_back_the_same():
    threads = {number: (f"Débt\n{number}", "resolved") for number in range(1, 9000, 7)}
    plain, packed = campaign_with(threads), campaign_with(threads).copy()
    assert packed.thread("t4201").text == "Débt\n4201"
    assert packed.find("t2") is None
    assert packed.threads.all() == plain.threads.all()
    assert packed.copy().changes_to(plain) == []


def test_a_packed_entity_can_be_reopened_changed_or_removed():
    before = campaign_with({1: ("a", "resolved"), 5000: ("b", "resolved"), 9000: ("c", "resolved")})
    after = before.copy()
    after.update(after.thread("t1"), status="open")
    after.update(after.thread("t5000"), text="B")
    after.threads.remove("t9000")
    after = after.copy()
    assert [(it.text, it.status) for it in after.threads.all()] == [
        ("a", "open"),
        ("B", "resolved"),
    ]
    before.apply(before.changes_to(after.copy()))
    assert before.copy().threads.all() == after.threads.all()


def test_the_newest_come_first_without_the_older_being_unpacked():
    threads = {1: ("a", "resolved"), 5000: ("b", "open"), 9000: ("c", "resolved")}
    campaign = campaign_with(threads | {9001: ("d", "resolved")}).copy()
    assert [it.text for it in campaign.threads.each(newest_first=True)] == ["d", "c", "b", "a"]
    boxes = campaign.threads.packed.boxes
    boxes[0] = boxes[0]._replace(packed=b"unreadable")
    assert next(campaign.threads.each(newest_first=True)).text == "d"
