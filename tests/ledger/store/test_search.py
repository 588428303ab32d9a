from ledger.ledger import Ledger
from ledger.store.search import may_be, may_hold_secrets


def test_entries_are_found_by_their_secrecy_or_their_words(gm, home):
    gm("note Hidden --secret")
    gm(["note", 'The "Inés" affair, 100%?'])
    gm("note Plain")
    with Ledger.open(home.location) as ledger:
        assert may_hold_secrets(ledger.history) == {4}
        assert may_hold_secrets(ledger.history, words=['"Inés" affair, 100%?']) == {4, 5}
        assert may_hold_secrets(ledger.history, [2, 5, 6], ["Inés"]) == {5}
        assert may_be(ledger.history, "note", [2, 3, 4, 6]) == {4, 6}
