"""Metronis: days and cycles, credits, and standing with factions."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from ledger.campaign import Campaign, Character, Faction, Project
from ledger.game import Game, HouseRule, Line, Stat
from ledger.games.metronis.stats import KNOWN_SKILLS, OCCASIONAL, USUAL

if TYPE_CHECKING:
    from ledger.decision import Decision
    from ledger.play import Play


class Metronis(Game):
    title = "Metronis"
    blurb = "days and cycles, credits, faction standing"
    credit = (
        "Mechanics from the downtime chapter of a science-fiction game whose title we lack, "
        "named here for its station. No affiliation."
    )
    budget = "days"
    stats = USUAL
    known_stats = (*OCCASIONAL, *KNOWN_SKILLS)
    other_stats = Stat("", "", "Skills", "{:+}")
    lasting = ("scar", "permanent-injury")
    house_rules = (
        HouseRule("cycle-days", "The days in a cycle.", ("3", "4", "5", "6", "7"), "7"),
        HouseRule(
            "maintenance",
            "Whether sheets and `status` say when gear is due for maintenance.",
            ("on", "off"),
            "on",
        ),
    )

    def decisions(self) -> Sequence[type["Decision"]]:
        from ledger.games.metronis import (
            ailments,
            complications,
            crafting,
            extended,
            factions,
            maintenance,
            medicine,
            period,
            personal,
            rest,
            training,
            upkeep,
        )

        return (
            *(period.Open, period.Advance, rest.AdjustStats, ailments.AddCondition),
            *(rest.Rest, ailments.Injure, medicine.Treat),
            *(medicine.Stabilise, medicine.Surgery, medicine.LongCare),
            *(training.TrainSkill, training.FindTeacher, training.LearnSkill),
            *(training.LearnTechnique, training.TrainTrait),
            *(crafting.Craft, maintenance.UseGear, maintenance.Maintain),
            *(factions.Mission, upkeep.KeepContact, factions.Favour, factions.Promote),
            *(factions.Oppose, factions.Rivals, factions.EndArc),
            *(personal.Research, personal.Investigate, personal.MakeContact, upkeep.Retain),
            *(personal.StartBusiness, personal.ManageBusiness, personal.Create),
            *(extended.BuySafehouse, extended.BuyShip, upkeep.ChronicCare, extended.Augment),
            *(extended.Degree, extended.Certify),
            *(factions.BecomeOfficer, factions.Betray, factions.RebuildTrust),
            *(complications.RollEvent, complications.Complication, complications.ClearName),
            *(period.Spend, period.Work, period.Pause, period.Resume),
        )

    def join_period(self, play: "Play", character: Character) -> None:
        from ledger.games.metronis.period import join

        join(play, character)

    def pass_time(self, play: "Play", days: int, downtime: bool) -> None:
        from ledger.games.metronis.settling import pass_time

        pass_time(play, days, downtime)

    def project_filled(self, play: "Play", project: Project) -> None:
        from ledger.games.metronis.activity import complete

        complete(play, project)

    def project_abandoned(self, play: "Play", project: Project) -> None:
        from ledger.games.metronis.activity import break_off

        if project.recall("activity"):
            play.note("The days, credits and components that went into it are lost.")
            break_off(play, project, "abandoned")

    def adjust_standing(self, play: "Play", who: Character, faction: Faction, by: int) -> None:
        from ledger.games.metronis.standing import shift

        with play.aside(who):
            shift(play, who, faction, by)

    def sheet_lines(self, campaign: Campaign, character: Character) -> list[Line]:
        from ledger.games.metronis.outlook import sheet_lines

        return list(sheet_lines(campaign, character))

    def warnings(self, campaign: Campaign) -> list[str]:
        from ledger.games.metronis.outlook import warnings

        return warnings(campaign)


GAME = Metronis()
