"""For whom a player may act, and with which fields. `Rulebook.is_play` has the commands."""

from collections.abc import Iterator, Mapping

from ledger import limits
from ledger.campaign import PARTY, Campaign, Character, Choice
from ledger.engine.decision import ACTION, Decision, specs
from ledger.engine.fields import EVERYONE
from ledger.engine.resolve import BadField, OrFaction, Resolver
from ledger.errors import BadInput, Forbidden
from ledger.rulebook.rulebook import Rulebook
from ledger.text.names import fold

ASK = "Ask your GM."

# The fields that name whoever pays, and whoever only receives.
_PAYERS = ("paid_by", "payer")
_RECEIVERS = ("to", "paid_to")


def open_fields(kind: type[Decision]) -> set[str]:
    return {name for name, spec in specs(kind).items() if spec.whose != "gm"}


def check_lengths(kind: type[Decision], fields: Mapping[str, object]) -> None:
    """Before anything is read, as whatever waits is tried again at each look at the queue."""
    for name, spec in specs(kind).items():
        if spec.shape in ("list", "pairs") and _items(fields.get(name)) > limits.REQUEST_ITEMS:
            raise BadField(
                name,
                f"The {spec.label} lists more than {limits.REQUEST_ITEMS}, which is the limit.",
                "Ask for it in several parts.",
            )


def _items(typed: object) -> int:
    if isinstance(typed, Mapping):
        return len(typed)
    parts = typed if isinstance(typed, list | tuple) else [typed]
    return sum(str(part).count(",") + 1 for part in parts)


def may_answer(player: str, rules: Rulebook, whole: Campaign, choice: Choice) -> bool:
    """`choice` is the ledger's own, as a player's view lacks the decision that put it."""
    own = plays(player, whole.characters.get(choice.who))
    return own and not _is_gms(rules, choice)


def _is_gms(rules: Rulebook, choice: Choice) -> bool:
    answer = specs(rules.decision(choice.command)).get("choose")
    return answer is not None and answer.whose == "gm"


def check_fields(kind: type[Decision], fields: Mapping[str, object]) -> None:
    for name in sorted(specs(kind).keys() - open_fields(kind)):
        if fields.get(name) is not None:
            raise Forbidden(
                f"Only a GM can give the {specs(kind)[name].label}.", "Leave it out.", field=name
            )


def plays(player: str, who: Character | None) -> bool:
    return who is not None and who.id != PARTY and fold(who.player) == fold(player)


def check_characters(
    player: str,
    seen: Resolver,
    whole: Campaign,
    kind: type[Decision],
    fields: Mapping[str, object],
) -> None:
    """Whoever acts or pays must be the player's own, and in play."""
    for name in (kind.actor_field, *_PAYERS):
        spec = specs(kind).get(name)
        if spec is None or spec.ref is None or fields.get(name) is None:
            continue
        everyone = fold(str(fields[name])) == EVERYONE and not seen.then.characters.named(EVERYONE)
        try:
            subjects = [EVERYONE] if everyone else _each(seen.value(spec, fields[name], {}))
        except BadInput as error:
            raise BadField.of(name, error) from None
        for subject in subjects:
            who = seen.then.characters.get(subject)
            if not (who and plays(player, who) and plays(player, whole.characters.get(subject))):
                raise Forbidden(
                    "You can act and pay only for your own characters.", ASK, field=name
                )
            if who.retired:
                raise Forbidden(seen.then.say(who.gone), ASK, field=name)


def check_decision(player: str, rules: Rulebook, whole: Campaign, decision: Decision) -> None:
    """What can be judged only once the fields have been read."""
    field = decision.actor_field
    if _done_in_person(type(decision)) and fold(getattr(decision, field)) != fold(player):
        raise Forbidden("You can do that only in your own name.", f"Give {player}.", field=field)
    choice = whole.choices.get(vars(decision)["choice"]) if decision.command == "choose" else None
    if choice and _is_gms(rules, choice):
        raise Forbidden("That choice is the GM's to make.", ASK)


def others_in(player: str, seen: Campaign, decision: Decision) -> Iterator[tuple[str, str]]:
    """By field, those who take part and are not the player's: a healer, a trade's other side."""
    if _done_in_person(type(decision)):
        return
    for name, spec in specs(type(decision)).items():
        if spec.ref and spec.ref.kind == "character" and name not in _RECEIVERS:
            for subject in _each(getattr(decision, name)):
                who = seen.characters.get(subject)
                # An action's mark, such as a faction to blackmail, has no say in it.
                mark = isinstance(spec.ref, OrFaction) and decision.command.startswith(ACTION)
                if not plays(player, who) and not (mark and not (who and who.player)):
                    yield name, subject


def _done_in_person(kind: type[Decision]) -> bool:
    """By a player and not by a character, as a nomination is."""
    spec = specs(kind).get(kind.actor_field)
    return spec is not None and spec.ref is None


def _each(value: object) -> list[str]:
    return [*value] if isinstance(value, list | tuple) else [str(value)] if value else []
