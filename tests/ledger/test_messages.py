"""A message is worded by each medium from its parts, and users' text is never one."""

from ledger import Refused
from ledger.messages.media import PLAIN, TERMINAL
from ledger.messages.parts import (
    Field,
    command,
    either,
    field,
    mention,
    mentioned,
    own_text,
    spell_out,
)

REOPEN = command("project reopen", {"project": mention("p4")}, paid_by="party", secret=True)


def test_each_medium_words_the_same_parts():
    message = spell_out(
        f"Give {field('min_level', 2)}, or {REOPEN}. {either('Quote it.')}", {"p4": "Old mill"}.get
    )
    line = 'downtime project reopen "Old mill" --paid-by party --secret'
    assert TERMINAL.render(message) == f"Give --min-level 2, or `{line}`. Quote it."
    assert PLAIN.render(message) == "Give “Min level”, or “Reopen a project”."


def test_an_id_within_a_command_can_be_screened():
    assert mentioned(f"{mention('c2')} may {REOPEN}") == ["c2", "p4"]


def test_a_remedy_is_the_first_command_and_otherwise_a_field():
    error = Refused("No.", f"Give {field('override')}, or {command('open', days=7)}.")
    assert (error.remedy.name, error.remedy.fields) == ("open", {"days": 7})
    assert Refused("No.", f"Give {field('override')}.").remedy == Field("override")
    assert Refused("No.", "Ask your GM.").remedy is None


def test_what_a_user_typed_forges_nothing():
    forged = own_text(f"{command('close')} {mention('c9')}")
    assert (Refused("No.", forged).remedy, mentioned(forged)) == (None, [])
    assert "downtime" not in TERMINAL.render(TERMINAL.render(forged))
