"""Learning a skill, a language or a feat from a trainer."""

from typing import Annotated, Literal

from pydantic import Field

from ledger.campaign import Campaign, Character, Project
from ledger.decisions.sheets import check_stat_names
from ledger.engine import effects
from ledger.engine.decision import Decision
from ledger.engine.fields import Count, Key, Name, Positive, Text, Who
from ledger.engine.figures import CLAIM, GMS
from ledger.engine.free_ratings import is_rating
from ledger.engine.in_force import Rules
from ledger.engine.play import Play
from ledger.errors import BadInput
from ledger.games.nkog import clocks, house_rules, memory, purse
from ledger.games.nkog.rolls import highest_of, ticks
from ledger.homebrew.language import Action, decision_for
from ledger.messages.parts import field
from ledger.text.names import counted, slug

# These all take a feat's clock, and differ only in where the result goes on the sheet.
FEATS = ("feat", "ability", "spell")
# The last level at which a feat's clock is its smallest, for each value of `feat-clock`.
PLAIN_LEVEL = {"formula": 8, "printed": 9}


def skill_clock(play: Play, who: Character) -> int:
    """Skills still in training count too, so that opening several at once saves nothing."""
    under_way = [
        clock
        for clock in play.campaign.projects.live()
        if clock.owner == who.id and memory.SKILL.of(clock) and not memory.REWARDED.of(clock)
    ]
    if under_way:
        with play.aside(*under_way):
            play.note(f"Its size counts {counted(len(under_way), 'other skill')} in training.")
    bonuses = who.stat("trained") + len(under_way)
    return house_rules.SKILL_SEGMENTS.number(play.campaign) * max(1, bonuses)


def language_clock(play: Play, related: bool) -> int:
    rule = house_rules.RELATED_SEGMENTS if related else house_rules.LANGUAGE_SEGMENTS
    return rule.number(play.campaign)


def feat_clock(level: int, reading: str) -> int:
    return 8 + 4 * max(0, level - PLAIN_LEVEL[reading])


class StartTraining(Decision):
    """Find a trainer, pay the fee and start a clock. It takes no action.

    A skill takes 2 segments for each bonus trained or in training. A language takes 6, or 4 with a
    related one known. A feat takes 8, and 4 more for each level above 8.

    An ability or a spell is timed as a feat. The fee is 1 coin for every 4 segments, rounded up.
    House rules can change these figures.
    """

    command = "do start-training"
    positional = ("who", "name")
    example = "Wick Elvish --kind language --related"

    who: Who = Field(description="The pupil.")
    name: Name = Field(description="What is learnt. It names the clock.")
    kind: Literal["skill", "language", "feat", "ability", "spell"] = Field(
        description="What sort of thing it is."
    )
    related: Annotated[bool, CLAIM] = Field(
        False, description="The pupil knows a related language."
    )
    level: Annotated[Positive, CLAIM] | None = Field(
        None, description="The level at which it would come."
    )
    skill: Key | None = Field(None, description="The stat that rises, if it has another name.")
    fee: Annotated[Count, CLAIM] | None = Field(
        None, description="What this trainer asks, in place of the usual."
    )

    def claims(self, campaign: Campaign, rules: Rules[Play]) -> set[str]:
        claims, who = super().claims(campaign, rules), campaign.characters.get(self.who)
        if self.kind in FEATS:
            claims.add("level")
        stat = self.skill or slug(self.name)
        if self.kind == "skill" and not (
            who and is_rating(campaign, rules, who, stat) and rules.stat(stat).group != "Attributes"
        ):
            claims.add("skill" if self.skill else "name")
        return claims

    def decide(self, play: Play) -> str:
        who = play.campaign.character(self.who)
        sort = "feat" if self.kind in FEATS else self.kind
        for option, kind in (("related", "language"), ("level", "feat"), ("skill", "skill")):
            if getattr(self, option) and sort != kind:
                raise BadInput(
                    f"{field(option)} is for a {kind}.",
                    f"Leave it out, or change {field('kind')}.",
                    code="not-for-this-training",
                    field=option,
                    kind=self.kind,
                )
        segments = self._segments(play, who)
        rate = house_rules.SEGMENTS_PER_COIN.number(play.campaign)
        fee = -(-segments // rate) if self.fee is None else self.fee
        purse.pay(play, who, fee, "The trainer")
        clock = clocks.start_clock(play, who, self.name, segments, "training")
        effects.remember(play, clock, memory.SORT, self.kind)
        if self.kind == "skill":
            effects.remember(play, clock, memory.SKILL, self._stat(play))
        paid = f"{fee:,}"
        if self.kind == "skill" and self.fee is None:
            paid = who.quote("trained", paid)
        return f"{who} starts training in {clock} ({self.kind}), for {paid} coin"

    def _segments(self, play: Play, who: Character) -> int:
        if self.kind == "skill":
            return skill_clock(play, who)
        if self.kind == "language":
            return language_clock(play, self.related)
        if self.level is None:
            play.note(f"No {field('level')} was given, so it is the smallest clock.")
        return feat_clock(self.level or 1, play.setting("feat-clock"))

    def _stat(self, play: Play) -> str:
        stat = self.skill or slug(self.name)
        if not stat or stat in play.rules.known_stats:
            raise BadInput(
                f'"{self.skill or self.name}" cannot be the name of a skill here.',
                f"Say which stat rises with {field('skill', 'NAME')}.",
                code="not-a-skill",
            )
        check_stat_names(play, [stat])
        return stat


def learn(play: Play, who: Character, clock: Project) -> None:
    name, skill = memory.SUBJECT.of(clock, clock.name), memory.SKILL.of(clock)
    if skill is None:
        return effects.give(play, who, name, memory.SORT.of(clock, clock.kind))
    effects.change_stat(play, who, "trained", 1)
    if play.is_secret(clock) and skill not in who.stats:
        play.note("Players see every stat's name, so this new skill is kept as a holding.")
        return effects.give(play, who, name, "skill", note="+1")
    return effects.change_stat(play, who, skill, 1)


class Training(clocks.ClockWork):
    kind = "training"

    complication: Annotated[Text, GMS] | None = Field(
        None, description="What stops the trainer, on a Fail."
    )


Train = decision_for(
    "train",
    Action(
        help="Spend an action on a training clock.\n\n"
        "It ticks 4, 3, 2 or 2, from Critical to Fail. A Fail also loses the trainer.",
        summary="{who} trains in {name}",
        example="Wick Elvish --attribute wits",
        roll=highest_of(),
        bands=ticks(clocks.tick, clocks.block(clocks.TRAINER)),
    ),
    Training,
)
