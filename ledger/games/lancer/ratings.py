"""Moving an organization's Efficiency and Influence by hand."""

from collections.abc import Iterable, Sequence

from ledger.decisions import sheets
from ledger.engine.play import Play
from ledger.games.lancer.sheet import ORGANIZATION, RATINGS, TOP_BONUS


def require_in_bounds(play: Play, who: Sequence[str], stats: Iterable[str]) -> None:
    for faction in map(play.campaign.factions.get, who):
        if faction and faction.kind == ORGANIZATION:
            play.require(
                not faction.finished,
                f"{faction} has folded.",
                code="faction-folded",
                faction=faction.id,
            )
            for rating in (it for it in stats if it in RATINGS):
                play.require(
                    0 <= (value := faction.stat(rating)) <= TOP_BONUS,
                    f"{faction}'s {rating.title()} would be {value:+}; "
                    f"it runs from +0 to +{TOP_BONUS}.",
                    code="rating-out-of-range",
                    faction=faction.id,
                    stat=rating,
                    value=value,
                )


class SetRatings(sheets.SetStats):
    """Set stats, or an organization's ratings, to given values."""

    example = "Kestrel level=3 charm=2"

    def decide(self, play: Play) -> str:
        summary = super().decide(play)
        require_in_bounds(play, self.who, self.stats)
        return summary


class AdjustRatings(sheets.AdjustStats):
    """Raise or lower stats, or an organization's ratings."""

    example = 'Lantern influence=-2 --why "the scandal"'

    def decide(self, play: Play) -> str:
        summary = super().decide(play)
        require_in_bounds(play, self.who, self.stats)
        return summary
