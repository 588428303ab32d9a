"""R10: actions by the week, healing rolls, and projects as tallies of Successes."""

from ledger.campaign import Campaign, Project
from ledger.games.r10 import house_rules, memory
from ledger.rules.game import Game, Stat
from ledger.rules.play import Play

# The highest target of each scope.
SCOPES = {"Minor": 2, "Standard": 5, "Major": 10}


class R10(Game[Play]):
    title = "R10"
    version = 3
    blurb = "actions by the week, healing rolls, tallies of Successes"
    credit = "Mechanics from the downtime chapter of R10. No affiliation."
    stats = (
        Stat("wounds", "Wounds", "Condition", least=0, rolled=True),
        Stat("xp", "XP", "Condition", least=0, debt=True),
    )
    known_stats = (Stat("medicine", "Medicine", "Ratings", least=0, rolled=True),)
    other_stats = Stat("", "", "Ratings")
    house_rules = house_rules.ALL
    book_names = {"healing": "heal", "projects": "work", "the-final-scene": "final-scene"}
    printed_words = {
        "facility": {
            "improvised": "1",
            "basic": "2",
            "standard": "3",
            "advanced": "4",
            "cutting-edge": "5",
        }
    }
    commands = {
        "open": "period.Open",
        "project add": "projects.AddProject",
        "project tick": "projects.TickProject",
        "do heal": "healing.Heal",
        "do work": "projects.Work",
        "do final-scene": "projects.FinalScene",
        "do award-act": "advancement.AwardAct",
        "do award-mission": "advancement.AwardMission",
        "do nominate": "advancement.Nominate",
        "do spend-xp": "advancement.SpendXp",
        "do acquire": "advancement.Acquire",
    }

    def project_filled(self, play: Play, project: Project) -> None:
        from ledger.games.r10.projects import reach_target

        reach_target(play, project)

    def pass_time(self, play: Play, days: int, downtime: bool) -> None:
        from ledger.games.r10.projects import release_due

        release_due(play, play.settings.day + days)

    def scope_of(self, campaign: Campaign, project: Project) -> str:
        words = [next((name for name, top in SCOPES.items() if project.target <= top), "Vast")]
        if not project.finished:
            if (day := memory.EARLIEST_DAY.of(project, 0)) > campaign.settings.day:
                words.append(f"not before day {day}")
            if memory.FINAL_SCENE.of(project):
                words.append("ends in a scene")
        return ", ".join(words)


GAME = R10()
