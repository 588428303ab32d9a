"""The parser and the evaluator alone."""

import re
from fractions import Fraction
from math import ceil, floor

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ledger.homebrew.language.evaluation import Evaluator, number
from ledger.homebrew.language.expressions import Scope, check_expression
from ledger.text.syntax import parse

NAMES = {"a": Fraction(7), "b": Fraction(-2), "max-hp": Fraction(25, 2)}


class Plain(Evaluator):
    def named(self, path):
        return NAMES.get(path, Fraction())

    def called(self, function, arguments):
        return Fraction()

    def worded(self, wording):
        return wording

    def worth(self, coin):
        return Fraction(1, 10)


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("1 + 2 * 3", 7),
        ("(1 + 2) * 3", 9),
        ("a - b - 1", 8),
        ("0.1 + 0.2 == 0.3", 1),
        ("max-hp / 2", Fraction(25, 4)),
        ("floor(a / b)", -4),
        ("ceil(a / 3)", 3),
        ("round(5 / 2)", 3),
        ("round(2 / 3, 2)", Fraction(67, 100)),
        ("floor(a / 0)", 0),
        ("a % 4", 3),
        ("min(a, b, 3) + max(a, b)", 5),
        ("count(a, 0, b) + abs(b)", 4),
        ("a > 3 and not b > 0", 1),
        ("0 or 0", 0),
        ("1 if a < 3 else 2 if a < 8 else 3", 2),
        ("'Fast' == 'fast'", 1),
        ("15 sp", Fraction(3, 2)),
        ("1000000 * 1000000 * 5", 10**12),
    ],
)
def test_worked_examples(text, value):
    assert Plain().value(text) == value


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("1 +", "at its end: a number or a name is missing"),
        ("(1 + 2", 'at its end: ")" is missing'),
        ("1 $ 2", 'at character 3: "$" has no meaning'),
        ("a / 3", "at character 3: say how this is rounded"),
        ("a / b", "at character 3: say how this is rounded"),
        ("1 < a < 3", 'at character 7: join two comparisons with "and"'),
        ("(" * 31 + "1" + ")" * 31, "limit of 30 levels"),
        ("1+" * 500 + "1", "1,001 characters"),
    ],
)
def test_a_mistake_has_its_place(text, said):
    with pytest.raises(ValueError, match=re.escape(said)):
        parse(text)


PIECES = [
    *"+-*/%()<>=,.'\"{} ", "==", "!=", " if ", " else ", " and ", " or ", "not ", "a", "max-hp",
    "min(", "round(", "floor(", "abs(", "dice(", "2d6", "d0", "0", "7", "0.5", "9" * 14, "sp",
    "²", "٣", "−", "é", "_",
]  # fmt: skip


@settings(max_examples=600)
@given(st.lists(st.sampled_from(PIECES), max_size=9).map("".join) | st.text(max_size=12))
def test_any_text_is_refused_or_has_a_value(text):
    try:
        check_expression(text, Scope(stats=list(NAMES)), may_roll=True, numeric=True)
    except ValueError:
        return
    assert abs(number(Plain().value(text))) <= 10**12


RULES = {
    "({} + {})": lambda x, y: x + y,
    "({} - {})": lambda x, y: x - y,
    "({} * {})": lambda x, y: x * y,
    "({} % {})": lambda x, y: x % y if y else 0,
    "floor({} / {})": lambda x, y: floor(x / y) if y else 0,
    "ceil({} / {})": lambda x, y: ceil(x / y) if y else 0,
    "round({} / {})": lambda x, y: floor(x / y + Fraction(1, 2)) if y else 0,
    "min({}, {})": min,
    "max({}, -{})": lambda x, y: max(x, -y),
    "({} <= {})": lambda x, y: x <= y,
    "({} != {})": lambda x, y: x != y,
    "({} and not {})": lambda x, y: bool(x and not y),
    "({} if {} else 3)": lambda x, y: x if y else 3,
}


def joined(form, left, right):
    return form.format(left[0], right[0]), Fraction(RULES[form](left[1], right[1]))


LEAVES = st.sampled_from(list(NAMES.items())) | st.integers(0, 200).map(
    lambda it: (f"{it // 10}.{it % 10}", Fraction(it, 10))
)
TREES = st.recursive(
    LEAVES,
    lambda inner: st.builds(joined, st.sampled_from(list(RULES)), inner, inner),
    max_leaves=7,
)


@settings(max_examples=250)
@given(TREES)
def test_arithmetic_agrees_with_fractions(tree):
    assert Plain().value(tree[0]) == tree[1]
