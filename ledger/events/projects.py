"""Events about projects and clocks."""

from dataclasses import replace

from ledger.campaign import Campaign, Cell, ProjectStatus
from ledger.events.base import Creation, Event, Posting, check_name_is_free, reword


class ProjectStarted(Creation):
    name: str
    target: int
    owner: str | None = None
    kind: str = ""
    note: str = ""

    about = ("id", "owner")

    def check(self, campaign: Campaign) -> None:
        check_name_is_free(campaign, self.id, self.name)


class ProjectAdvanced(Posting):
    by: int
    project: str
    who: str | None = None

    about = ("project", "who")

    @property
    def cell(self) -> Cell:
        return self.project, "progress", None

    def check(self, campaign: Campaign) -> None:
        project = campaign.project(self.project)
        replace(project, progress=project.progress + self.by).check()

    def apply(self, campaign: Campaign, entry: int) -> None:
        project = campaign.project(self.project)
        campaign.add(project, "progress", None, self.by)
        if self.who:
            campaign.add(project, "contributions", self.who, self.by)


class ProjectEdited(Event):
    """Fields left as None stay as they are."""

    project: str
    target: int | None = None
    note: str | None = None
    hide_progress: bool | None = None

    about = ("project",)

    def check(self, campaign: Campaign) -> None:
        if self.target is not None:
            replace(campaign.project(self.project), target=self.target).check()

    def apply(self, campaign: Campaign, entry: int) -> None:
        project = campaign.project(self.project)
        if self.target is not None:
            campaign.update(project, target=self.target)
        if self.note is not None:
            reword(campaign, project, self, "note", self.note)
        if self.hide_progress is not None:
            campaign.update(project, hidden_by=entry if self.hide_progress else 0)


class ProjectHandedOn(Event):
    """To a character or a faction. With no owner, it is common again."""

    project: str
    owner: str | None = None

    about = ("project", "owner")

    def apply(self, campaign: Campaign, entry: int) -> None:
        reword(campaign, campaign.project(self.project), self, "owner", self.owner)


class ProjectStatusChanged(Event):
    project: str
    status: ProjectStatus

    about = ("project",)

    def check(self, campaign: Campaign) -> None:
        project = campaign.project(self.project)
        if project.finished and self.status not in ("done", "abandoned"):
            check_name_is_free(campaign, project.id, project.name)

    def apply(self, campaign: Campaign, entry: int) -> None:
        campaign.update(campaign.project(self.project), status=self.status)
