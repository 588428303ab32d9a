"""Repair Crew: three tiers of rest, Project Points and hired NPCs."""

from collections.abc import Iterator

from ledger.campaign import Campaign, Character, Project
from ledger.engine.free_ratings import could_be_a_rating
from ledger.engine.game import Game, Line, SheetLines, Stat
from ledger.engine.play import Play
from ledger.games.repaircrew import house_rules, memory, sheet
from ledger.games.repaircrew.templates import TEMPLATES
from ledger.messages.parts import command
from ledger.text.amounts import Amount

# The skills that the downtime rules name. Any other is a skill too.
SKILLS = sorted({"stamina", "willpower", *(it.skill for it in TEMPLATES.values())})


class RepairCrew(Game[Play]):
    title = "Repair Crew"
    version = 4
    blurb = "three tiers of rest, Project Points, hired NPCs"
    credit = (
        "Mechanics from the Star Wars d6 hack at repaircrew.info, which appears to build on "
        "Matt Click's HyperspaceD6. No affiliation."
    )
    stats = (
        *(
            Stat(
                key,
                key.upper(),
                "Attributes",
                "{}D",
                least=0,
                most=sheet.MOST_DICE,
                rating=True,
                changes_hands=False,
            )
            for key in sheet.ATTRIBUTES
        ),
        *(
            Stat(key, label, "Pools", least=0, changes_hands=False)
            for key, label in sheet.POOLS.items()
        ),
        *(
            Stat(f"max-{key}", f"Max {it}", "Pools", least=0, changes_hands=False)
            for key, it in sheet.POOLS.items()
        ),
        Stat("credits", "Credits", "Purse", least=0, debt=True, changes_hands=True),
    )
    known_stats = (
        *(
            Stat(
                key,
                key.title(),
                "Skills",
                "{:+}",
                most=sheet.MOST_BONUS,
                rating=True,
                changes_hands=False,
            )
            for key in SKILLS
        ),
        *(
            Stat(key, f"{tier.title()} to take", "Milestone", least=0, changes_hands=False)
            for tier, key in sheet.OWED.items()
        ),
    )
    other_stats = Stat("", "", "Skills", "{:+}")
    house_rules = house_rules.ALL
    book_names = {
        "project-check": "work",
        "hiring-skilled-npcs": "hire",
        "ongoing-projects": "work",
    }
    printed_words = {"tier": {"extended-downtime": "extended"}}
    commands = {
        "open": "period.OpenTier",
        "project add": "planning.AddOngoingProject",
        "do rest": "rest.Rest",
        "do work": "projects.Work",
        "do earn": "projects.Earn",
        "do hire": "hirelings.Hire",
        "do sell": "gear.SellGear",
        "do buy": "gear.BuyGear",
        "do install": "gear.Install",
        "do remove-quality": "gear.RemoveQuality",
        "do repair": "mending.Repair",
        "do treat": "mending.Treat",
        "do milestone": "milestones.Milestone",
        "do improve": "milestones.Improve",
    }

    def can_roll(self, stat: Stat, value: Amount) -> bool:
        bonuses = range(-sheet.MOST_BONUS, sheet.MOST_BONUS + 1)
        return stat.rating or could_be_a_rating(stat, value, ("Skills",), bonuses)

    def join_period(self, play: Play, character: Character) -> None:
        from ledger.games.repaircrew.period import refill

        refill(play, character)

    def close_period(self, play: Play) -> None:
        from ledger.games.repaircrew import projects, staff

        projects.lapse_spare_points(play)
        staff.dismiss_all(play)

    def pass_time(self, play: Play, days: int, downtime: bool) -> None:
        from ledger.games.repaircrew.staff import dismiss_all

        dismiss_all(play)

    def project_filled(self, play: Play, project: Project) -> None:
        from ledger.games.repaircrew.projects import pay_off

        pay_off(play, project)

    def sheet_lines(self, campaign: Campaign, character: Character) -> SheetLines:
        from ledger.games.repaircrew.staff import on_staff

        for hireling, terms in on_staff(campaign, character):
            if terms.shown.memo(campaign.settings):
                yield Line("Hirelings", f"{hireling.name} has {terms.abilities}")

    def maximum(self, character: Character, stat: str) -> int:
        return sheet.maximum(character, stat)

    def scope_of(self, campaign: Campaign, project: Project) -> str:
        return sheet.pairing(memory.ATTRIBUTE.of(project), memory.SKILL.of(project))

    def warnings(self, campaign: Campaign) -> Iterator[str]:
        for who in campaign.crew():
            if any(who.stat(key) for key in sheet.OWED.values()):
                fields = {"who": who, "tier": "TIER", "stats": {"STAT": "N"}}
                yield f"{who} has advancements to take with {command('do improve', fields)}."


GAME = RepairCrew()
