from dataclasses import field, replace

import pytest

from ledger.plain import frozen, keyworded, mutable


@frozen
class Login:
    name: str
    password: str = field(default="", repr=False)


@frozen
class Guest(Login):
    pass


@mutable
class Tally:
    marks: list[int] = field(default_factory=list)


@keyworded
class Span:
    days: int


def test_values_are_equal_by_their_fields_and_their_class():
    assert Login("Ada", "x") == Login("Ada", "x")
    assert Login("Ada", "x") != Login("Ada", "y")
    assert Login("Ada") != Guest("Ada")
    assert replace(Login("Ada", "x"), name="Odo") == Login("Odo", "x")


def test_only_frozen_values_can_be_keys():
    assert len({Login("Ada"), Login("Ada"), Login("Odo")}) == 2
    with pytest.raises(TypeError, match="unhashable"):
        hash(Tally())


def test_a_field_can_be_kept_out_of_a_traceback():
    assert repr(Login("Ada", "hunter2")) == "Login(name='Ada')"


def test_keyworded_fields_are_not_taken_by_position():
    assert Span(days=3).days == 3
    with pytest.raises(TypeError, match="positional"):
        Span(3)
