from typing import NamedTuple

from ledger.campaign import Character, Memo
from ledger.rules.memory import Slot


class Loan(NamedTuple):
    amount: int
    due: int = 0


LOAN = Slot("loan", Loan)


def test_a_stored_list_is_read_as_its_type_and_a_newer_field_has_its_default():
    who = Character("c1", memory={"loan:f2": Memo([300], [])})
    loan = LOAN.about("f2").get(who)
    assert (loan.amount, loan.due) == (300, 0)


def test_each_subject_is_remembered_apart():
    who = Character("c1", memory={"loan:f2": Memo([300, 7], [5])})
    assert LOAN.about("f2").memo(who).secret == [5]
    assert LOAN.about("f3").get(who) is None
    assert LOAN.get(who) is None
