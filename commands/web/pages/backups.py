"""Making a backup, and going back to one."""

from fastapi import APIRouter, Response

from commands.service import backups
from commands.web import limits
from commands.web.backing_up import back_up_daily, failures
from commands.web.rendering import go_to, page
from commands.web.uploads import sent_file
from commands.web.visits import Visitor, site_of

router = APIRouter(include_in_schema=False)
chore = back_up_daily
LARGE_BODIES = {"/backups/upload": limits.UPLOAD_BODY_BYTES}


@router.get("/backups")
def listed(visit: Visitor, new: str = "") -> Response:
    site, kept = site_of(visit.request), backups.kept(visit.service)
    return page(
        visit,
        "backups.html",
        kept=kept,
        new=next((it for it in kept if it.path.name == new), None),
        is_file=bool(backups.folder_of(site.location)),
        daily=backups.DAILY_KEPT if site in failures else 0,
        failure=failures.get(site),
        most=limits.UPLOAD_BYTES,
    )


@router.post("/backups")
def back_up(visit: Visitor) -> Response:
    return go_to("/backups", new=backups.back_up(visit.service).name)


@router.post("/backups/upload")
def upload(visit: Visitor) -> Response:
    visit.service.require_gm("restore a backup")
    taken = backups.take_upload(visit.service, sent_file(visit.form))
    return go_to("/backups/restore", backup=taken.name)


@router.get("/backups/restore")
def confirm(visit: Visitor, backup: str = "") -> Response:
    return page(visit, "backup_restore.html", found=backups.compare(visit.service, backup))


@router.post("/backups/restore")
def restore(visit: Visitor) -> Response:
    return go_to("/backups", new=backups.go_back_to(visit.service, visit.typed("backup")).name)
