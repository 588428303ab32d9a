"""Inviting people, and removing them."""

import segno
from fastapi import APIRouter, Response

from commands.service.members import DAY, INVITATION_SECONDS, is_this_machine_only
from commands.web.rendering import go_to, page
from commands.web.visits import Visit, Visitor, site_of
from ledger.errors import BadInput

router = APIRouter(include_in_schema=False)


@router.get("/members")
def members(visit: Visitor) -> Response:
    return _listed(visit)


@router.post("/members")
def invite(visit: Visitor) -> Response:
    """The answer is the only place where the secret is shown, so it cannot be a redirection."""
    try:
        made = visit.service.invite_each(
            visit.typed("player"),
            gm=bool(visit.typed("gm")),
            token=visit.typed("kind") == "token",
            url=site_of(visit.request).url,
        )
    except BadInput as error:
        return _listed(visit, 422, error.cause)
    if not made:
        return _listed(visit, 422, "Every player with a character in play has been invited.")
    codes = [
        it.link and segno.make(it.link, error="l").svg_inline(omitsize=True, light="#fff")
        for it in made
    ]
    invited = list(zip(made, codes, strict=True))
    days, no_phones = INVITATION_SECONDS // DAY, is_this_machine_only(made[0].link or "")
    return page(visit, "invited.html", invited=invited, days=days, no_phones=no_phones)


@router.get("/members/remove")
def confirm_removal(visit: Visitor, player: str = "") -> Response:
    return page(visit, "member_removal.html", member=visit.service.member(player))


@router.post("/members/remove")
def remove(visit: Visitor) -> Response:
    visit.service.remove_member(visit.typed("player"))
    return go_to("/members")


def _listed(visit: Visit, status: int = 200, refusal: str = "") -> Response:
    found = {"members": visit.service.members(), "uninvited": visit.service.uninvited()}
    return page(visit, "members.html", status, refusal=refusal, **found)
