"""Events about the campaign as a whole."""

from ledger.campaign import Campaign, Memo
from ledger.campaign.secrecy import entry_key, progress_key
from ledger.events.base import Event, Json


class CampaignStarted(Event):
    name: str
    game: str

    def apply(self, campaign: Campaign, entry: int) -> None:
        campaign.update(campaign.settings, name=self.name, game=self.game)


class RuleSet(Event):
    rule: str
    value: str

    def apply(self, campaign: Campaign, entry: int) -> None:
        campaign.put(campaign.settings, "rules", self.rule, self.value)


class StatDefined(Event):
    stat: str
    # A whole `StatDefinition`.
    definition: list[str | bool | int | None]

    def apply(self, campaign: Campaign, entry: int) -> None:
        campaign.put(campaign.settings, "defined", self.stat, self.definition)


class HomebrewAdded(Event):
    """Replaces an earlier definition of the same name from here on."""

    name: str
    definition: dict[str, Json]

    def apply(self, campaign: Campaign, entry: int) -> None:
        campaign.put(
            campaign.settings, "homebrew", self.name, Memo(self.definition, [*self.secret])
        )


class Remembered(Event):
    """A value of None forgets."""

    subject: str
    key: str
    value: Json = None

    about = ("subject",)

    def apply(self, campaign: Campaign, entry: int) -> None:
        memo = None if self.value is None else Memo(self.value, [*self.secret])
        campaign.put(campaign.entity(self.subject), "memory", self.key, memo)


class Revealed(Event):
    entry: int

    def apply(self, campaign: Campaign, entry: int) -> None:
        campaign.put(campaign.settings, "revealed", str(self.entry), True)


class RevealedTo(Event):
    """To everyone else the entry stays secret."""

    entry: int
    players: tuple[str, ...]
    # The projects whose hidden progress it shows them.
    projects: tuple[str, ...] = ()

    def apply(self, campaign: Campaign, entry: int) -> None:
        for player in self.players:
            keys = [progress_key(campaign.project(it), player) for it in self.projects]
            for key in (entry_key(self.entry, player), *keys):
                campaign.put(campaign.settings, "revealed", key, True)
