"""Stats: how one is shown and bounded, and reading the amounts that are typed for it."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BeforeValidator, Field

from ledger.campaign import Campaign, Character, Faction
from ledger.campaign.details import words_in
from ledger.campaign.entity import Bearer
from ledger.campaign.settings import StatDefinition
from ledger.engine.coins import purse_of, purses_with, read_in_coin
from ledger.engine.decision import Decision
from ledger.engine.details import as_step, change_detail, read_words
from ledger.engine.effects import set_stat
from ledger.engine.fields import EVERYONE, Key, Keys, Name, Names, Number, read_pairs
from ledger.engine.game import Stat
from ledger.engine.invariants import check_is_stored
from ledger.engine.other_names import clash_of, meanings_of, stat_called
from ledger.engine.play import Play
from ledger.engine.resolve import BadField, Resolver, check_is_a_number, will_not_do
from ledger.engine.traits import Trait
from ledger.errors import BadInput
from ledger.events import StatDefined
from ledger.messages.parts import command, either, field
from ledger.text.amounts import Amount, exact, read_amount, read_coins
from ledger.text.names import listing, match_word, slug

# They would shadow a sheet's own fields in `why` and in the columns of an export.
_NOT_STATS = {
    "name": "character rename",
    "player": "character player",
    "actions": "grant",
    "actions-left": "grant",
    "days-left": "grant",
}
_COINS = "gp=1,sp=0.1"
_OF_NUMBERS = ("least", "most", "coins", "changes_hands", "rating")

# As `Amounts`, and words too. A stored decimal is a text as well, so its stat says which it is.
Values = Annotated[
    dict[str, Amount | str],
    BeforeValidator(
        lambda typed: read_pairs(typed, lambda it: it if isinstance(it, str) else read_amount(it))
    ),
]


def check_is_stat(key: str) -> None:
    if key in _NOT_STATS:
        raise BadInput(
            f"{key} is not a stat.", f"Use {command(_NOT_STATS[key])}.", "not-a-stat", stat=key
        )


def read_amounts(
    resolver: Resolver,
    field: str,
    typed: object,
    values: bool = False,
    owners: Sequence[Bearer] = (),
) -> dict[str, Amount]:
    """STAT=N pairs, each read as its stat is counted: whole, in decimals or in coins. With
    `values` they are what stats are to stand at, and so may be words. Coins add up."""
    amounts: dict[str, Amount] = {}
    for key, value in _by_stat(resolver, field, typed, owners).items():
        text = str(value)
        check_is_stored(resolver.rules, key)
        try:
            check_is_a_number(resolver.rules, key, owners)
            purse = purse_of(resolver.rules, key, owners)
        except BadInput as error:
            raise BadField.of(field, error) from None
        stat = purse or resolver.rules.stat(key)
        if not values and slug(text) in stat.words:
            hint = command("set", {"who": "WHO", "stats": {key: slug(text)}}) + " makes it so."
            raise BadField(field, will_not_do(field, f'for {key}, "{text}" is no amount'), hint)
        try:
            amount = read_in_coin(purse, key, text) if purse else stat.read(text)
        except ValueError as error:
            coins = f"{command('stat define', {'name': key}, coins=_COINS)} gives it coins."
            hint = f"{stat.label} is counted in whole numbers." if stat.whole else coins
            hint = f"Its coins are {stat.coins.told}." if stat.coins else hint
            hint = f"Write {either(f'{key}=')}{stat.words[-1]}, say." if stat.words else hint
            if values and key not in resolver.rules.known_stats and text[:1].isalpha():
                hint = f"{command('stat define', {'name': key}, text=True)} makes it hold words."
            raise BadField(field, will_not_do(field, f"for {key}, {error}"), hint) from None
        amounts[stat.key] = exact(amounts.get(stat.key, 0) + amount)
    return amounts


def _by_stat(
    resolver: Resolver, field: str, typed: object, owners: Sequence[Bearer]
) -> dict[str, object]:
    """The pairs as they were typed, each under its stat's own name."""
    try:
        pairs = read_pairs(typed, lambda it: it).items()
        named = [(stat_called(resolver.rules, key, owners), it) for key, it in pairs]
        return read_pairs(named, lambda it: it)
    except BadInput as error:
        raise BadField.of(field, error) from None
    except ValueError as error:
        raise BadField(
            field, will_not_do(field, error), either("Write STAT=N.", "Give each stat a number.")
        ) from None


def read_values(
    resolver: Resolver, field: str, typed: object, owners: Sequence[Bearer]
) -> dict[str, Amount | str]:
    """What stats are to stand at: amounts, and for stats of words, those."""
    pairs, words = _by_stat(resolver, field, typed, owners), {}
    for key in [it for it in pairs if it in resolver.rules.text_stats]:
        value = pairs.pop(key)
        text = ", ".join(map(str, value)) if isinstance(value, list) else value
        try:
            words[key] = read_words(resolver.rules.stat(key), "" if text is None else str(text))
        except BadInput as error:
            raise BadField.of(field, error) from None
        except ValueError as error:
            raise BadField(field, will_not_do(field, f"for {key}, {error}")) from None
    return {**words, **read_amounts(resolver, field, pairs, True, owners)}


def set_values(play: Play, who: Bearer, values: Mapping[str, Amount | str]) -> None:
    for key, value in values.items():
        if not (stat := play.rules.stat(key)).text:
            set_stat(play, who, key, _as_amount(key, value))
            continue
        how, words = as_step(stat, str(value))
        change_detail(play, who, key, words, how)
        if who.amount(key):
            # It had a number before this name came to hold words.
            set_stat(play, who, key, 0)


def told_values(play: Play, values: Mapping[str, Amount | str]) -> str:
    def told(stat: Stat, value: Amount | str) -> str:
        if not stat.text:
            return f"{stat.key} to {stat.spell_value(_as_amount(stat.key, value))}"
        how, words = as_step(stat, str(value))
        verb = {"set": "to", "add": "with", "remove": "without"}[how]
        return f"{stat.key} {verb} {words}" if words else f"{stat.key} cleared"

    return ", ".join(told(play.rules.stat(key), value) for key, value in values.items())


def _as_amount(key: str, value: Amount | str) -> Amount:
    try:
        return read_amount(value) if isinstance(value, str) else value
    except ValueError:
        raise BadInput(
            f"{key} holds a number, and no words.",
            f"{command('stat define', {'name': key}, text=True)} makes it hold words.",
            "not-words",
            stat=key,
        ) from None


def named_owners(resolver: Resolver, subjects: str | Sequence[str]) -> list[Character | Faction]:
    ids = [subjects] if isinstance(subjects, str) else subjects
    return [*resolver.then.crew()] if EVERYONE in ids else [*map(resolver.then.bearer, ids)]


def _sheets(campaign: Campaign) -> list[Bearer]:
    return [*campaign.characters.live(), *campaign.factions.live()]


class WithStats(Decision):
    """For a decision with a field `stats` of type `Amounts` if it adds, or else `Values`."""

    @classmethod
    def resolved(cls, fields: dict[str, Any], resolver: Resolver) -> dict[str, Any]:
        fields = super().resolved(fields, resolver)
        if "stats" not in fields:
            return fields
        owners = named_owners(resolver, fields.get("who") or ())
        if cls.has(Trait.ADDS):
            return {
                **fields,
                "stats": read_amounts(resolver, "stats", fields["stats"], False, owners),
            }
        return {**fields, "stats": read_values(resolver, "stats", fields["stats"], owners)}


class DefineStat(Decision):
    """Say how a stat is shown and bounded, who may see it, and what players may do with it.

    What is left out stays as it was. The definition itself is public.
    """

    command = "stat define"
    traits = Trait.BOOKKEEPING
    positional = ("name",)
    example = "gold --label Purse --least 0 --coins gp=1,sp=0.1,cp=0.01"

    name: Key = Field(description="The stat.")
    label: Name | None = Field(None, description="What a sheet calls it.")
    group: Name | None = Field(None, description="The heading that it stands under.")
    least: Number | None = Field(None, description="Going below this takes an override.")
    most: Number | None = Field(None, description="Going above this takes an override.")
    coins: Annotated[Name, AfterValidator(lambda it: str(read_coins(it)))] | None = Field(
        None,
        description="Its coins, each with an equals sign and its worth"
        + either(", such as gp=1,sp=0.1,cp=0.01.", ", with commas between them."),
    )
    visible: Literal["all", "owner", "gm"] | None = Field(
        None, description="Who sees it, and the entries that move it, besides the GM."
    )
    changes_hands: Literal["yes", "no"] | None = Field(
        None, description="Whether players may hand it over without asking. Money they may."
    )
    rating: Literal["yes", "no"] | None = Field(
        None, description="Whether players may pick it as the rating of a roll."
    )
    also: Keys = Field((), description="Other names for it, such as Hit Points.")
    text: bool = Field(False, description="It holds words and no number, such as a class.")
    words: Names = Field((), description="The only words that it takes, if not any.")
    many: bool = Field(False, description="It holds a list of words, such as languages.")
    reset: Keys = Field((), description="Settings to take back, such as its coins.")

    @classmethod
    def resolved(cls, fields: dict[str, Any], resolver: Resolver) -> dict[str, Any]:
        fields = super().resolved(fields, resolver)
        key = slug(str(fields.get("name", "")))
        if key in resolver.rules.other_names and not any(
            it.amount(key) for it in _sheets(resolver.then)
        ):
            return {**fields, "name": stat_called(resolver.rules, key)}
        return fields

    def decide(self, play: Play) -> str:
        check_is_stat(self.name)
        self._check_other_names(play)
        for purse in purses_with(play.rules, self.name):
            play.warnings.append(
                f"{self.name} is now a stat of its own, and no longer stands for that coin of "
                f"{purse.label}. {command('void', {'entry': play.entry})} takes this back."
            )
        said = {name: it for name, it in self.given().items() if name in StatDefinition._fields}
        said = {
            name: it for name, it in said.items() if it not in (False, [], ()) or type(it) is int
        }
        said |= {it: ", ".join(said[it]) for it in ("words", "also") if it in said}
        labels = {it.replace("_", "-"): it for it in StatDefinition._fields}
        reset = [labels[match_word(it, list(labels), "setting")] for it in self.reset]
        if both := [it for it in reset if it in said]:
            raise BadInput(
                f"{field(both[0])} is both given and reset.",
                "Leave one out.",
                "exclusive-fields",
                field="reset",
            )
        before = StatDefinition(*play.settings.defined.get(self.name, ()))
        flags = {it: said[it] == "yes" for it in ("changes_hands", "rating") if it in said}
        definition = before._replace(**(said | flags | dict.fromkeys(reset)))
        if self.also and before.also:
            names = dict.fromkeys([*words_in(before.also), *self.also])
            definition = definition._replace(also=", ".join(names))
        if "text" in reset:
            definition = definition._replace(words=None, many=None)
        elif self.words or self.many:
            definition = definition._replace(text=True)
        self._check_kind(play, definition, reset)
        play.emit(StatDefined(stat=self.name, definition=definition.stored()))
        stat = play.rules.stat(self.name).defined_as(definition)
        self._check(play, stat)
        self._warn_of_strays(play, stat)
        if self.coins:
            said["coins"] = read_coins(self.coins).told
        said |= dict.fromkeys(reset, "reset")
        terms = [name.replace("_", " ") + f" {it}" * (it is not True) for name, it in said.items()]
        return f"Stat defined: {self.name}" + f" ({', '.join(terms)})" * bool(terms)

    def _check_other_names(self, play: Play) -> None:
        rules, coins = play.rules, read_coins(self.coins) if self.coins else None
        if not (self.also or coins):
            return
        own = Stat(self.name, rules.stat(self.name).label, coins=coins)
        meanings = meanings_of([*rules.known_stats.values(), *rules.text_stats.values(), own])
        taken = (slug(it.name) for it in (coins.coins if coins else ()))
        for name in (*self.also, *(it for it in taken if it in rules.other_names)):
            check_is_stat(name)
            hint, clash = "Choose another name.", clash_of(meanings, name, self.name)
            stray = (it for it in _sheets(play.campaign) if name != self.name and it.amount(name))
            if not clash and (owner := next(stray, None)):
                clash = f"{name} is already a stat on {owner}'s sheet"
                move = command("set", {"who": owner, "stats": {name: "0", self.name: "VALUE"}})
                hint = f"If they are the same, first make them one with {move}."
            if clash:
                raise BadInput(f"{clash}.", hint, "stat-name-taken", field="also", name=name)

    def _check_kind(self, play: Play, definition: StatDefinition, reset: list[str]) -> None:
        """A stat turns from numbers to words, or back, only while nothing would be lost."""
        rules, key = play.rules, self.name
        label, sheets = rules.stat(key).label, _sheets(play.campaign)
        declared = next(
            (it for it in (*rules.game.stats, *rules.game.known_stats) if it.key == key), None
        )
        if definition.text and declared and not declared.text:
            cause, hint = f"This game counts {label} as a number.", "Define another stat."
        elif (definition.text or (declared and declared.text)) and (
            numeric := [it for it in _OF_NUMBERS if getattr(self, it) is not None]
        ):
            cause, hint = f"{label} holds words.", f"Leave out {field(numeric[0])}."
        elif (
            definition.text and key not in rules.text_stats and any(it.amount(key) for it in sheets)
        ):
            cause = f"{label} is a number on a sheet."
            hint = f"First {command('set', {'who': 'WHO', 'stats': {key: '0'}})}."
        elif "text" in reset and not declared and any(it.detail(key) for it in sheets):
            cause = f"{label} has words on a sheet."
            hint = f"First {command('set', {'who': 'WHO', 'stats': {key: '-'}})}."
        else:
            return
        raise BadInput(cause, hint, "words-or-number", field="text", stat=key)

    def _check(self, play: Play, stat: Stat) -> None:
        if stat.least is not None and stat.most is not None and stat.least > stat.most:
            raise BadInput(
                f"Its least of {stat.least} is above its most of {stat.most}.",
                "Change one.",
                "bounds-crossed",
                field="least",
                least=stat.least,
                most=stat.most,
            )
        if stat.whole and stat.coins and any(it.worth % 1 for it in stat.coins.coins):
            raise BadInput(
                f"This game counts {stat.label} in whole numbers.",
                "Give its smallest coin a worth of 1, or define another stat.",
                "whole-numbers",
                field="coins",
            )
        game = play.rules.built_in
        own = next((it for it in (*game.stats, *game.known_stats) if it.key == self.name), None)
        floor = own.least if own and not own.debt else None
        if floor is not None and self.least is not None and self.least < floor:
            raise BadInput(
                f"This game's rules need {stat.label} to be {floor} or more.",
                f"Give a least of {floor} or more, or define another stat.",
                "below-floor",
                field="least",
                floor=floor,
            )

    def _warn_of_strays(self, play: Play, stat: Stat) -> None:
        def is_outside(amount: Amount) -> bool:
            below = self.least is not None and amount < self.least
            return below or (self.most is not None and amount > self.most)

        strays = [
            f"{it} has {stat.spell(it.amount(stat.key))}"
            for it in play.campaign.roster()
            if stat.key in it.stats and not it.retired and is_outside(it.amount(stat.key))
        ]
        if strays:
            play.warnings.append(f"Already past that bound, and left so: {listing(strays)}.")
