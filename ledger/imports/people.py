"""Bringing a character's sheet into line with a file, however often that is imported."""

from collections.abc import Callable, Mapping

from ledger.campaign import Character
from ledger.errors import BadInput, Refused
from ledger.imports.batch import Batch, mark_of
from ledger.imports.problems import Spot
from ledger.receipt import Receipt
from ledger.text.amounts import Amount


class People:
    def __init__(self, batch: Batch, voided: bool) -> None:
        """With `voided`, what the GM has voided of an earlier import comes back."""
        self._batch, self._voided = batch, voided

    def do(
        self,
        spot: Spot,
        command: str,
        fields: Mapping[str, object],
        mark: str,
        blame: Callable[[Exception], Spot] | None = None,
    ) -> Receipt | None:
        earlier = self._batch.latest(mark)
        if earlier and earlier.voided and not self._voided:
            self._batch.voided.append((spot, earlier.entry))
            return None
        if receipt := self._batch.do(spot, command, fields, mark, blame=blame):
            # These warnings are for mistyped stats, and advise an undo. An import has a preview.
            receipt.warnings.clear()
        return receipt

    def bring(
        self,
        spot: Spot,
        identity: str,
        name: str,
        player: str | None,
        stats: Mapping[str, Amount],
        spot_of: Callable[[str], Spot],
    ) -> Character | None:
        """Adds the character, or records what differs. `identity` is what the file knows them by,
        and finds them again after a rename. `spot_of` says where a stat or the name stands."""
        batch, mark = self._batch, mark_of("character", identity)
        characters = batch.campaign.characters
        who = characters.named(name)
        if who is None and (earlier := batch.latest(mark)):
            who = characters.get(f"c{earlier.entry}")
            if who:
                batch.remarks.append(f"{name} is on the books as {who.name}.")

        def blame(error: Exception) -> Spot:
            return spot_of(self._culprit(who, name, stats))

        if who is None:
            fields: dict[str, object] = {"name": name, "player": player, "stats": stats}
            self.do(spot, "character add", fields, mark, blame)
            return characters.named(name)
        if player and player != who.player:
            fields = {"who": who.name, "player": player}
            self.do(spot, "character player", fields, mark_of("player", who.id, player))
        on_sheet = {key: 0 for key in stats if key in batch.ledger.rules.stats} | who.stats
        if changed := {key: it for key, it in stats.items() if it != on_sheet.get(key)}:
            fields = {"who": [who.name], "stats": changed}
            self.do(spot, "set", fields, mark_of("set", who.id, changed), blame)
        return who

    def _culprit(self, who: Character | None, name: str, stats: Mapping[str, Amount]) -> str:
        """The first stat that is refused by itself, unless the name is."""
        command, fields = ("set", {"who": [who.name]}) if who else ("character add", {"name": name})
        for key, alone in [("name", {}), *((key, {key: it}) for key, it in stats.items())]:
            try:
                self._batch.ledger.decide(command, {**fields, "stats": alone}, dry_run=True)
            except (BadInput, Refused):
                return key
        return "name"
