"""Who may learn a skill: the limit on new ones, and the want of a teacher."""

from ledger.campaign import Character, Memo
from ledger.engine import effects
from ledger.engine.play import Play
from ledger.games.metronis.activity import activity_of, underway
from ledger.games.metronis.house_rules import NEW_SKILLS
from ledger.games.metronis.memory import NEW_SKILLS_TAKEN, NO_TEACHER, PLAN
from ledger.games.metronis.stats import INTELLECT_SKILLS
from ledger.messages.parts import command, either, field
from ledger.text.names import counted, slug

_NO_TEACHER = either(field("teacher", "none"), "no teacher")


def is_new(who: Character, skill: str) -> bool:
    return skill in INTELLECT_SKILLS and skill not in who.stats


def require_room_for(play: Play, who: Character, skill: str) -> None:
    """New skills that are still being learned count towards the limit."""
    pending = [
        (project, plan.given["skill"])
        for project in underway(play.campaign, who)
        if (plan := PLAN.of(project))
        and (doing := activity_of(play, project))
        and (doing.adds_a_skill or "new" in plan.terms)
    ]
    projects, label = [project for project, _ in pending], play.rules.stat(skill).label
    taken, most = NEW_SKILLS_TAKEN.of(who, 0) + len(pending), NEW_SKILLS.number(play.campaign)
    play.require(
        taken < most,
        f"{who} has already taken up {counted(taken, 'new Intellect skill')}, "
        f"and the limit is {most}.",
        f"if {label} was known from the start, enter it with "
        f"{command('set', {'who': who, 'stats': {skill: 'N'}})}",
        tells_of=[NEW_SKILLS_TAKEN.memo(who), *projects],
        code="new-skill-limit",
        who=who.id,
        taken=taken,
        most=most,
    )
    play.require(
        all(skill != begun for _, begun in pending),
        f"{who} is already learning {label}.",
        f"go on with {command('do resume', {'who': who})}",
        tells_of=projects,
        code="already-in-training",
        who=who.id,
        skill=skill,
    )


def count_new_skill(play: Play, who: Character) -> None:
    with play.aside(NEW_SKILLS_TAKEN.memo(who)):
        effects.remember(play, who, NEW_SKILLS_TAKEN, NEW_SKILLS_TAKEN.of(who, 0) + 1)


def record_search(play: Play, who: Character, subject: str, found: bool) -> None:
    sought = slug(subject)
    if sought and not found:
        effects.remember(play, who, NO_TEACHER[sought], sought)
        play.note(f"Until a search succeeds, {who} can train {subject} only with {_NO_TEACHER}.")
    elif sought:
        for failed, memo in failed_searches(who, subject):
            with play.aside(memo):
                effects.remember(play, who, NO_TEACHER[failed], None)


def failed_searches(who: Character, subject: str) -> list[tuple[str, Memo]]:
    sought = slug(subject)
    return [
        (failed, memo)
        for failed, memo in NO_TEACHER.each(who)
        if failed.startswith(sought) or sought.startswith(failed)
    ]


def require_teacher(play: Play, who: Character, skill: str) -> None:
    """A search may have named the skill by its first letters, as `train-skill` may."""
    failures = [memo for sought, memo in NO_TEACHER.each(who) if skill.startswith(sought)]
    play.require(
        not failures,
        f"{who} looked for a teacher of {play.rules.stat(skill).label}, and found none.",
        f"search again with {command('do find-teacher', {'who': who, 'subject': skill})}, "
        f"{either('give', 'train with')} {_NO_TEACHER}",
        tells_of=failures,
        code="no-teacher",
        who=who.id,
        skill=skill,
    )
