"""Projects and clocks, and who contributed what."""

from collections.abc import Iterator

from ledger.campaign import Project, origin
from projections.results import Result
from projections.view import View
from projections.visibility import seen_progress


class Tally(Result):
    name: str
    target: int
    # None where it is hidden from the players.
    progress: int | None
    status: str
    owner: str | None
    scope: str
    note: str
    contributions: dict[str, int]
    entry: int
    secret: bool
    hide_progress: bool


def projects(view: View, unfinished: bool = False) -> list[Tally]:
    return list(each_project(view, unfinished))


def each_project(view: View, unfinished: bool = False) -> Iterator[Tally]:
    register = view.campaign.projects
    return (tally_of(view, it) for it in (register.live() if unfinished else register.each()))


def tally_of(view: View, project: Project) -> Tally:
    shares = sorted(view.contributions(project).items(), key=lambda it: (-it[1], origin(it[0])))
    return Tally(
        name=project.name,
        target=project.target,
        progress=seen_progress(project),
        status=project.status,
        owner=project.owner and view.name(project.owner),
        scope=view.say(view.rules.game.scope_of(view.campaign, project)),
        note=view.say(project.note),
        contributions={view.name(who): share for who, share in shares if share},
        entry=origin(project.id),
        secret=view.is_secret(project.secret),
        hide_progress=bool(project.hidden_by),
    )
