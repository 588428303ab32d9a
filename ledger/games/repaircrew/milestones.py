"""Milestones, and the advancements that they give."""

from typing import Annotated, Literal, NamedTuple

from pydantic import Field

from ledger.campaign import PARTY, Campaign, Character
from ledger.decisions.sheets import check_stat_names
from ledger.engine import effects
from ledger.engine.decision import Decision
from ledger.engine.fields import Crew, Name, Stats, Who
from ledger.engine.figures import CHOICE
from ledger.engine.free_ratings import is_rating
from ledger.engine.in_force import Rules
from ledger.engine.play import Play
from ledger.errors import BadInput, Refused
from ledger.games import load_game
from ledger.games.repaircrew import house_rules, memory
from ledger.games.repaircrew.period import refill, require_downtime
from ledger.games.repaircrew.sheet import ATTRIBUTES, NOT_SKILLS, OWED
from ledger.messages.parts import command, either, field, mention
from ledger.text.names import counted, listing


class Advancement(NamedTuple):
    raises: int
    what: Literal["attribute", "skill"]
    by: int
    ceiling: int
    edge: bool = False

    def __str__(self) -> str:
        gain = f"{counted(self.raises, self.what)} +{self.by}{'D' * (self.what == 'attribute')}"
        return gain + " and an Edge" * self.edge


ADVANCEMENTS = {
    "minor": (
        Advancement(1, "attribute", by=1, ceiling=3),
        Advancement(4, "skill", by=1, ceiling=1),
        Advancement(2, "skill", by=1, ceiling=3),
        Advancement(1, "skill", by=2, ceiling=3),
        Advancement(1, "skill", by=1, ceiling=6),
    ),
    "major": (
        Advancement(2, "attribute", by=1, ceiling=3),
        Advancement(1, "attribute", by=1, ceiling=6),
        Advancement(4, "skill", by=1, ceiling=3),
        Advancement(2, "skill", by=2, ceiling=3),
        Advancement(1, "skill", by=1, ceiling=6, edge=True),
    ),
}


class Milestone(Decision):
    """Reach a Milestone: two different minor advancements, and one major.

    They wait on the sheet until they are taken.
    """

    command = "do milestone"
    positional = ("who",)
    example = "all"
    gm_only = True

    who: Crew = Field(description="Who reaches it.")

    def decide(self, play: Play) -> str:
        if PARTY in self.who:
            raise Refused(
                "The party's sheet does not advance.",
                f"Name characters, or {either('`all`', 'pick everyone')}.",
                code="not-for-the-party",
                field="who",
            )
        require_downtime(play, "A Milestone")
        for who in play.crew(self.who):
            last = memory.MILESTONE.of(who)
            with play.aside(who):
                play.require(
                    last is None or last.period != play.settings.period,
                    f"{who} has had this period's Milestone, in entry {last and last.entry}.",
                    tells_of=[memory.MILESTONE.memo(who)],
                    code="already-had-milestone",
                    who=who.id,
                    entry=last and last.entry,
                )
                reached = memory.LastMilestone(play.settings.period, play.entry)
                effects.remember(play, who, memory.MILESTONE, reached)
                for tier, award in house_rules.FROM_A_MILESTONE.items():
                    effects.change_stat(play, who, OWED[tier], award.number(play.campaign))
                refill(play, who)
        play.note(f"Take each advancement with {command('do improve')}.")
        return f"A Milestone for {play.named_crew(self.who)}"


class Improve(Decision):
    """Take one of a Milestone's advancements.

    Minor: 1 attribute +1D, up to 3D; 4 skills +1, up to +1; 2 skills +1, up to +3; 1 skill +2, up
    to +3; or 1 skill +1, up to +6.

    Major: 2 attributes +1D, up to 3D; 1 attribute +1D, up to 6D; 4 skills +1, up to +3; 2 skills
    +2, up to +3; or 1 skill +1, up to +6, and an Edge.
    """

    command = "do improve"
    positional = ("who", "tier", "stats")
    example = "Kessa minor droids=+1 computers=+1"

    who: Who = Field(description="The character.")
    tier: Literal["minor", "major"] = Field(description="Which advancement.")
    stats: Annotated[Stats, CHOICE] = Field(description="What each attribute or skill rises by.")
    edge: Name | None = Field(None, description="The Edge that comes with it.")

    @classmethod
    def suggestions(cls, campaign: Campaign, who: Character) -> list[dict[str, str]]:
        """Each advancement, spent on the lowest ratings."""
        skills = {*who.stats, *(it.key for it in load_game(campaign.settings.game).known_stats)}
        keys = {"attribute": list(ATTRIBUTES), "skill": sorted(skills - NOT_SKILLS)}
        found = []
        for tier, advancements in ADVANCEMENTS.items():
            for advancement in advancements:
                lowest = sorted(keys[advancement.what], key=who.stat)[: advancement.raises]
                way = {
                    "tier": tier,
                    "stats": " ".join(f"{key}=+{advancement.by}" for key in lowest),
                }
                found.append(way | ({"edge": "EDGE"} if advancement.edge else {}))
        return found

    def claims(self, campaign: Campaign, rules: Rules[Play]) -> set[str]:
        claims, who = super().claims(campaign, rules), campaign.characters.get(self.who)
        if not (who and all(is_rating(campaign, rules, who, it) for it in self.stats)):
            claims.add("stats")
        return claims

    def decide(self, play: Play) -> str:
        who, taken = play.campaign.character(self.who), self._advancement()
        check_stat_names(play, self.stats)
        owed = who.stat(OWED[self.tier])
        play.require(
            owed > 0,
            f"{who} has no {self.tier} advancement to take.",
            f"give a Milestone with {command('do milestone', {'who': who})}",
            code="no-advancement-owed",
            who=who.id,
            tier=self.tier,
        )
        if self.tier == "minor" and house_rules.FROM_A_MILESTONE["minor"].number(play.campaign) > 1:
            self._require_a_different_one(play, who, taken, owed)
        effects.change_stat(play, who, OWED[self.tier], -min(owed, 1))
        for key in sorted(self.stats):
            stat, value = play.rules.stat(key), who.stat(key) + taken.by
            play.require(
                value <= taken.ceiling,
                f"{who}'s {stat.label} would be {stat.format.format(value)}, and this "
                f"{self.tier} advancement ({taken}) stops at {stat.format.format(taken.ceiling)}.",
                code="past-advancement-ceiling",
                who=who.id,
                stat=key,
                value=value,
                most=taken.ceiling,
            )
            effects.change_stat(play, who, key, taken.by)
        if self.edge:
            effects.give(play, who, self.edge, "edge")
        if play.settings.in_period:
            refill(play, who)
        return f"{who} takes a {self.tier} advancement: {taken}"

    def _advancement(self) -> Advancement:
        if wrong := sorted(self.stats.keys() & NOT_SKILLS - {*ATTRIBUTES}):
            raise BadInput(
                f"No advancement raises {listing(wrong)}.",
                f"Use {command('adjust', {'who': mention(self.who), 'stats': {wrong[0]: 'N'}})}.",
                code="not-raised-by-advancement",
                stats=wrong,
            )
        asked = {("attribute" if it in ATTRIBUTES else "skill", n) for it, n in self.stats.items()}
        given = asked, len(self.stats), bool(self.edge)
        for way in ADVANCEMENTS[self.tier]:
            if given == ({(way.what, way.by)}, way.raises, way.edge):
                return way
        raise BadInput(
            f"That is not a {self.tier} advancement.",
            f"Give the gains of {listing(ADVANCEMENTS[self.tier], 'or')}"
            + (f" ({field('edge', 'NAME')})." if self.tier == "major" else "."),
            code="not-an-advancement",
            field="stats",
            tier=self.tier,
        )

    def _require_a_different_one(
        self, play: Play, who: Character, taken: Advancement, owed: int
    ) -> None:
        """Minor advancements come in pairs, so an odd number owed means that this is a second."""
        first = memory.FIRST_MINOR.of(who)
        second = owed % 2 == 1
        play.require(
            not second or first is None or first.advancement != str(taken),
            f"{who} took {taken} in entry {first and first.entry}, "
            "and the two minor advancements must differ.",
            tells_of=[memory.FIRST_MINOR.memo(who)],
            code="same-minor-advancement",
            who=who.id,
            entry=first and first.entry,
        )
        kept = None if second else memory.FirstMinor(str(taken), play.entry)
        effects.remember(play, who, memory.FIRST_MINOR, kept)
