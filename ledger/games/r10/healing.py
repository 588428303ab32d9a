"""Healing rolls."""

from collections.abc import Callable
from typing import Annotated

from pydantic import Field

from ledger import limits
from ledger.campaign import Campaign, Character
from ledger.dice.rolling import ROLL_FIELDS
from ledger.engine import effects
from ledger.engine.fields import DiceCount, Who, within
from ledger.engine.figures import CLAIM
from ledger.engine.in_force import Rules
from ledger.engine.play import Play
from ledger.events import WoundsHealed
from ledger.games.r10 import house_rules, memory
from ledger.games.r10.period import end_downtime
from ledger.games.r10.pool import UNTRAINED, Pool, R10Roll
from ledger.messages.parts import command, field
from ledger.text.names import counted

FACILITIES = {1: "Improvised", 2: "Basic", 3: "Standard", 4: "Advanced", 5: "Cutting-edge"}

# For each result: how many of the patient's Wounds heal, and how the entry explains it.
HEALED: dict[str, tuple[Callable[[int], int], str]] = {
    "critical": (lambda wounds: wounds, "Every Wound heals."),
    "success": (lambda wounds: (wounds + 1) // 2, "Half of {} heals, rounded up."),
    "costly": (
        lambda wounds: (wounds + 1) // 2,
        "Half of {} heals, rounded up; one leaves a mark.",
    ),
    "failure": (lambda wounds: min(wounds, 1), "A failure still heals one Wound."),
    "critical-failure": (lambda wounds: 0, ""),
}


class Heal(R10Roll):
    """Treat someone's Wounds, for one of their actions.

    The facility gives the Ability dice, Medicine the Skill dice, and Wounds the Risk dice. With no
    physician and no NPC's Medicine, patients treat themselves, unless a house rule gives them
    someone better.
    """

    command = "do heal"
    positional = ("who",)
    example = "Mara --facility 2 --medicine 2 --result success"
    alternatives = (ROLL_FIELDS, ("medicine", "physician"))

    who: Who = Field(description="The patient, who spends the action.")
    facility: Annotated[int, within(1, 5), CLAIM] | None = Field(
        None,
        description=f"{', '.join(f'{rating} {name}' for rating, name in FACILITIES.items())}. "
        "If left out, the best to hand, as the house rules have it.",
    )
    medicine: Annotated[DiceCount, CLAIM] | None = Field(
        None, description="An NPC physician's Medicine; 0 for none."
    )
    physician: Who | None = Field(None, description="The character who treats the patient.")

    def claims(self, campaign: Campaign, rules: Rules[Play]) -> set[str]:
        claims = super().claims(campaign, rules)
        if (self.facility or 1) <= house_rules.FACILITY.number(campaign):
            claims.discard("facility")
        if (self.medicine or 0) <= house_rules.NPC_MEDICINE.number(campaign):
            claims.discard("medicine")
        return claims

    def decide(self, play: Play) -> str:
        patient = play.campaign.character(self.who)
        facility = self.facility or house_rules.FACILITY.number(play.campaign)
        physician = play.campaign.character(self.physician or self.who)
        wounds = patient.stat("wounds")
        effects.spend(play, patient)
        play.require(
            wounds > 0, f"{patient} has no Wounds to heal.", code="no-wounds", who=patient.id
        )
        self._require_a_better_facility(play, patient, facility)
        if self.facility is None:
            which = "the lowest" if facility == 1 else "the best to hand"
            play.note(f"No {field('facility')} was given, so it is {which}, {facility}.")
        if not (medicine := self._medicine(play, physician)):
            play.note(UNTRAINED)
        roll = play.roll(Pool.build(play, facility, medicine, wounds), patient)
        self._heal(play, patient, facility, roll.band)
        treated = f"is treated by {physician}" if physician is not patient else "heals"
        return f"{patient} {treated} ({FACILITIES[facility]} facility): {roll.label}"

    def _medicine(self, play: Play, physician: Character) -> int:
        if self.medicine is not None:
            return self.medicine
        own, npc = physician.stat("medicine"), house_rules.NPC_MEDICINE.number(play.campaign)
        if not self.physician and npc > own:
            play.note(f"No physician was named, so an NPC's Medicine {npc} counts.")
            return npc
        if not self.physician and own:
            play.note(f"No physician was named, so {physician}'s own Medicine {own} counts.")
        return own

    def _require_a_better_facility(self, play: Play, patient: Character, facility: int) -> None:
        failed = memory.FAILED_HEALING.of(patient)
        gritty = play.setting("healing") == "gritty"
        play.require(
            not gritty
            or failed is None
            or failed.period != play.settings.period
            or facility > failed.facility,
            f"Under the gritty rule, {patient}'s healing has failed "
            f"at facility {failed and failed.facility} this period.",
            "find a better facility, wait for the next period",
            tells_of=[memory.FAILED_HEALING.memo(patient)],
            code="better-facility-needed",
            who=patient.id,
            facility=failed and failed.facility,
        )

    def _heal(self, play: Play, patient: Character, facility: int, band: str) -> None:
        play.may_move(patient, "wounds")
        wounds = patient.stat("wounds")
        healed, explanation = HEALED[band][0](wounds), HEALED[band][1]
        if band == "critical-failure":
            end_downtime(play, patient)
        elif band == "failure" and play.setting("healing") == "gritty":
            failed = memory.FailedHealing(play.settings.period, facility)
            effects.remember(play, patient, memory.FAILED_HEALING, failed)
            play.note("Under the gritty rule, a failed roll leaves every Wound.")
        elif healed:
            play.emit(WoundsHealed(who=patient.id, by=-healed))
            play.note(explanation.format(counted(wounds, "Wound")))
            if band == "costly":
                self._scar(play, patient)
        if self.complication and band != "costly":
            play.note("The complication applies only to a Costly Success.")

    def _scar(self, play: Play, patient: Character) -> None:
        told = " ".join((self.complication or "").split())
        fits = 0 < len(told) <= limits.NAME_LENGTH
        name = told if fits else f"Scar from entry {play.entry}"
        if patient.condition(name, "scar"):
            name = f"{name} (entry {play.entry})"
        effects.add_condition(play, patient, name, "scar", "" if fits else told)
        if not told:
            naming = command("amend", {"entry": play.entry, "fields": {"complication": "NAME"}})
            play.warnings.append(f"Name the scar with {naming}.")
