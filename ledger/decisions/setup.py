from typing import Any

from pydantic import Field

from ledger.decision import Decision
from ledger.errors import BadInput
from ledger.events import CampaignStarted, RuleSet
from ledger.fields import Key, Name, Settings
from ledger.games import game_ids, load_game
from ledger.names import match_word
from ledger.play import Play
from ledger.resolve import Resolver


class Init(Decision):
    """Start a campaign."""

    command = "init"
    positional = ("name",)
    example = '"Long Haul" --game GAME'

    name: Name = Field(description="The campaign's name.")
    game: Key = Field(description="The game that it plays.")

    @classmethod
    def resolved(cls, fields: dict[str, Any], resolver: Resolver) -> dict[str, Any]:
        return {**fields, "game": match_word(str(fields.get("game", "")), game_ids(), "game")}

    def decide(self, play: Play) -> str:
        play.emit(CampaignStarted(name=self.name, game=self.game))
        return f"{self.name} begins, playing {load_game(self.game).title}"


class SetRules(Decision):
    """Set house rules, from this entry on.

    `downtime rules` lists this game's switches.
    """

    command = "rules set"
    positional = ("settings",)
    example = "KEY=VALUE"

    settings: Settings = Field(description="KEY=VALUE for each rule.")

    def decide(self, play: Play) -> str:
        rules = {rule.key: rule for rule in play.rules.game.house_rules}
        if not rules:
            raise BadInput("This game has no switches.", "`downtime rules add` adds homebrew.")
        done = []
        for typed, value in self.settings.items():
            rule = rules[match_word(typed, rules, "house rule")]
            value = match_word(value, rule.values, f"{rule.key} setting")
            play.emit(RuleSet(rule=rule.key, value=value))
            done.append(f"{rule.key}={value}")
        return f"House rule: {', '.join(done)}"
