"""The limits of standing, what counts as contact, and decay."""

from ledger.campaign import Campaign, Character, Faction, origin
from ledger.campaign.secrecy import unrevealed
from ledger.engine import effects
from ledger.engine.calendar import day_being_settled
from ledger.engine.play import Play
from ledger.games.metronis.activity import Job
from ledger.games.metronis.clock import cycle_days, cycle_end_after, settle_to_today, today
from ledger.games.metronis.house_rules import STANDING_DECAY
from ledger.games.metronis.memory import ARCS_WITHOUT_MISSION, CEILING, LAST_CONTACT, RIVAL
from ledger.games.metronis.questions import ask, role_of
from ledger.text.names import listing

LOWEST, HIGHEST = -100, 100

# Standing decays at the end of this many cycles without contact, and of each one after.
SILENT_CYCLES = 3
# A character keeps up with this many factions. Standing with any others decays twice as fast.
ATTENTION = 4
IDLE_ARCS, IDLE_ARCS_LOSS = 2, 5


def ceiling(who: Character, faction: Faction) -> int:
    return CEILING[faction.id].of(who, HIGHEST)


def last_contact(who: Character, faction_id: str) -> int | None:
    return LAST_CONTACT[faction_id].of(who)


def touch(play: Play, who: Character, faction: Faction, day: int | None = None) -> None:
    """Records contact with a faction, today unless a `day` is given."""
    if day is None:
        day = day_being_settled(play) or today(play.campaign, who)
    day = max(day, last_contact(who, faction.id) or 0)
    effects.remember(play, who, LAST_CONTACT[faction.id], day)


def shift(play: Play, who: Character, faction: Faction, by: int, reason: str = "") -> None:
    settle_to_today(play, who)
    now, top = who.standings.get(faction.id, 0), ceiling(who, faction)
    to = max(min(now + by, max(top, now)), LOWEST)
    if to != now + by:
        limit = CEILING[faction.id].memo(who)
        with play.aside(limit):
            play.note(f"{who}'s standing with {faction} stops at {to}.")
    effects.change_standing(play, who, faction, to - now, reason)
    touch(play, who, faction)


def help_faction(play: Play, job: Job, faction: Faction, by: int) -> None:
    """Raises standing, and asks the GM how the faction's rivals take it."""
    shift(play, job.who, faction, by, job.reason)
    known = []
    for rival in play.campaign.factions.live():
        if feud := RIVAL[rival.id].memo(faction):
            if play.is_secret(rival) or play.is_secret(feud):
                # A secret rivalry gets a secret thread, so that the public one omits it.
                with play.aside(rival, feud):
                    _ask_after(play, job.who, faction, [rival], role_of(job.role, rival.id[1:]))
            else:
                known.append(rival)
    if known:
        _ask_after(play, job.who, faction, known, job.role)


def _ask_after(
    play: Play, who: Character, faction: Faction, rivals: list[Faction], role: str
) -> None:
    subject = "does its rival" if len(rivals) == 1 else "do its rivals"
    names = listing(f"{it}" for it in rivals)
    ask(play, f"{who} has helped {faction}. How {subject} {names} take that?", who, role)


def decay_rates(campaign: Campaign, who: Character) -> dict[str, int]:
    """What each positive standing would lose to a silent cycle, best first. Secret factions come
    last, since one that crowded out another would show in that one's decay."""
    if not (rate := STANDING_DECAY.number(campaign)):
        return {}
    liked = [faction for faction, standing in who.standings.items() if standing > 0]
    liked.sort(key=lambda faction: (-who.standings[faction], origin(faction), faction))
    liked.sort(key=lambda faction: bool(unrevealed(campaign, campaign.faction(faction).secret)))
    return {
        faction: min(rate if rank < ATTENTION else 2 * rate, who.standings[faction])
        for rank, faction in enumerate(liked)
    }


def first_decay(campaign: Campaign, contact: int, settled: int) -> int:
    """The day on which a standing next decays, given the last contact and the last day settled."""
    silent_until = contact + SILENT_CYCLES * cycle_days(campaign)
    return cycle_end_after(campaign, max(silent_until - 1, settled))


def decay(play: Play, who: Character, day: int, paid: dict[str, int]) -> None:
    """Decays standings as a cycle ends on `day`. `paid` has, by faction, the day of any upkeep
    that counts as contact but is not stored yet."""
    silence = SILENT_CYCLES * cycle_days(play.campaign)
    silent = [
        subject
        for subject, standing in who.standings.items()
        if standing > 0
        and day - max(paid.get(subject, 0), last_contact(who, subject) or 0) >= silence
    ]
    for subject, loss in decay_rates(play.campaign, who).items() if silent else ():
        if subject in silent:
            faction = play.campaign.faction(subject)
            doubled = loss > STANDING_DECAY.number(play.campaign)
            spread = ", doubled for too many factions" if doubled else ""
            with play.aside(faction):
                reason = f"decay in the cycle to day {day:,}{spread}"
                effects.change_standing(play, who, faction, -loss, reason)


def served(play: Play, who: Character, faction: Faction) -> None:
    """Resets the count of arcs without a mission: to -1, as this arc's end will add 1."""
    effects.remember(play, who, ARCS_WITHOUT_MISSION[faction.id], -1)


def end_arc(play: Play, who: Character, faction: Faction) -> None:
    idle = ARCS_WITHOUT_MISSION[faction.id].of(who, 0) + 1
    if idle <= IDLE_ARCS:
        effects.remember(play, who, ARCS_WITHOUT_MISSION[faction.id], idle)
    if idle == IDLE_ARCS:
        loss = min(IDLE_ARCS_LOSS, max(who.standings[faction.id], 0))
        effects.change_standing(play, who, faction, -loss, f"{IDLE_ARCS} arcs without a mission")
