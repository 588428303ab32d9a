"""Get Focused: learning and raising triggers."""

from pydantic import Field

from ledger.campaign import Campaign
from ledger.decisions.sheets import check_stat_names
from ledger.engine import effects
from ledger.engine.decision import Decision
from ledger.engine.fields import Key, Who
from ledger.engine.free_ratings import is_rating
from ledger.engine.in_force import Rules
from ledger.engine.play import Play
from ledger.games.lancer import house_rules
from ledger.games.lancer.sheet import TOP_BONUS
from ledger.messages.parts import command


class Focus(Decision):
    """Get Focused: learn a trigger at +2, or raise one by 2.

    There is no roll, and a trigger stops at +6.
    """

    command = "do focus"
    positional = ("who", "trigger")
    example = 'Kestrel "Field cooking"'

    who: Who = Field(description="The character.")
    trigger: Key = Field(description="The trigger's whole name. It may be one of your own making.")

    def claims(self, campaign: Campaign, rules: Rules[Play]) -> set[str]:
        claims, who = super().claims(campaign, rules), campaign.characters.get(self.who)
        if not (who and is_rating(campaign, rules, who, self.trigger)):
            claims.add("trigger")
        return claims

    def decide(self, play: Play) -> str:
        who, label = play.campaign.character(self.who), play.rules.stat(self.trigger).label
        check_stat_names(play, [self.trigger])
        play.require(
            self.trigger != "level",
            f"{label} is not a trigger.",
            "name a trigger",
            code="not-a-trigger",
            field="trigger",
        )
        bonus = who.stat(self.trigger)
        play.require(
            bonus < TOP_BONUS,
            f"{who}'s {label} is {bonus:+}, and +6 is the most.",
            code="trigger-at-most",
            who=who.id,
            stat=self.trigger,
            bonus=bonus,
        )
        effects.spend(play, who)
        known = sorted({*who.stats, *play.rules.known_stats})
        if self.trigger not in known and (begun := [it for it in known if self.trigger in it]):
            play.warnings.append(
                f'"{self.trigger}" is a new trigger. If you meant "{begun[0]}", '
                f"{command('void', {'entry': play.entry})} takes this back."
            )
        gain = house_rules.FOCUS_GAIN.number(play.campaign)
        effects.change_stat(
            play, who, self.trigger, min(gain, TOP_BONUS - bonus) if bonus < TOP_BONUS else gain
        )
        return f"{who} gets focused on {label}"
