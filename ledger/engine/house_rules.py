"""The house rules that belong to no one game."""

from collections.abc import Collection
from contextlib import suppress
from datetime import date, timedelta

from ledger import limits
from ledger.campaign import Campaign
from ledger.campaign.bank import BANK_RULE
from ledger.engine.dates import read_date
from ledger.engine.game import Game, HouseRule, NumberRule, P
from ledger.engine.sale_share import sale_rules
from ledger.errors import BadInput
from ledger.messages.parts import command
from ledger.text.names import match_word

OFF, ALL = "off", "all"
SET_START_DATE = command("rules set", {"settings": {"start-date": "DATE"}})


class OptionalNumber(HouseRule):
    """Unset until a table sets it, and again after `off`."""

    def __init__(self, key: str, help: str, least: int, most: int) -> None:
        super().__init__(key, help, ())
        self._range = NumberRule(key, help, least, least, most)

    @property
    def takes(self) -> str:
        return f"{self._range.takes}, or {OFF}"

    def read(self, typed: str) -> str:
        try:
            return "" if typed.strip().lower() == OFF else self._range.read(typed)
        except BadInput as error:
            raise BadInput(
                error.cause, f"Give a whole number from {self.takes}.", "bad-setting", rule=self.key
            ) from None

    def number(self, campaign: Campaign, otherwise: int = 0) -> int:
        return int(self.value(campaign) or otherwise)


class DateRule(HouseRule):
    @property
    def takes(self) -> str:
        return f"a date such as 2026-03-25, today, or {OFF}"

    def read(self, typed: str) -> str:
        return "" if typed.strip().lower() == OFF else read_date(typed).isoformat()


class SelfServe(HouseRule):
    """A list of commands. `heal` stands for `do heal`, and `buy` for both `buy` and `do buy`."""

    @property
    def takes(self) -> str:
        return f"actions and commands, such as buy,trade, or {ALL}, or {OFF}"

    def read(self, typed: str, among: Collection[str] = ()) -> str:
        if typed.strip().lower() == OFF:
            return ""
        if typed.strip().lower() == ALL:
            return ALL
        if not (names := [it.strip().removeprefix("do ") for it in typed.split(",") if it.strip()]):
            raise BadInput(
                f"{self.key} names nothing.", f"Give {self.takes}.", "bad-setting", rule=self.key
            )
        known = sorted(among)
        return ",".join(dict.fromkeys(match_word(it, known, "player's command") for it in names))

    def covers(self, campaign: Campaign, name: str) -> bool:
        value = self.value(campaign)
        return value == ALL or name.removeprefix("do ") in value.split(",")


BANK = OptionalNumber(
    BANK_RULE,
    "Each day that passes gives everyone a day to spend, up to this many.",
    0,
    limits.STEP_DAYS,
)
START_DATE = DateRule("start-date", "The date of day 0, so that time can pass until a date.", ())
ADVANCE_DAILY = HouseRule(
    "advance-daily", "Whether the server advances to each new date.", ("on", "off"), "off"
)
SELF_SERVE = SelfServe("self-serve", "What a player records with no approval.", ())
TRUST = HouseRule(
    "trust",
    "Whether what players say of their own characters is recorded at once, to look over later.",
    ("on", "off"),
    "off",
)
# Every game has these, after its own.
SHARED: tuple[HouseRule, ...] = (BANK, START_DATE, ADVANCE_DAILY, SELF_SERVE, TRUST)

# For a game whose text has no rule of its own on what a period gives.
PERIOD_ACTIONS = OptionalNumber(
    "period-actions", "Actions that a period gives, unless it says otherwise.", 0, 1000
)
PERIOD_DAYS = OptionalNumber(
    "period-days", "Days that a period lasts, unless it says otherwise.", 1, limits.STEP_DAYS
)


def house_rules(game: Game[P]) -> list[HouseRule]:
    """Those that can be set in this game."""
    can_bank = game.budget == "days" and game.banks_days
    return [
        *game.house_rules,
        *sale_rules(game),
        *(it for it in SHARED if can_bank or it is not BANK),
    ]


def date_of(campaign: Campaign, day: int) -> date | None:
    """None with no start date, and past the year 9999."""
    if start := START_DATE.value(campaign):
        with suppress(OverflowError):
            return date.fromisoformat(start) + timedelta(day)
    return None
