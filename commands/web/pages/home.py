"""Where signing in leads: a player's own characters, or the GM's table."""

from fastapi import APIRouter, Response

from commands.web.browsing import browsing, roster
from commands.web.rendering import link, page
from commands.web.visits import Visit, Visitor, site_of

router = APIRouter(include_in_schema=False)

# A visit is over once this page has not been opened for so long.
_VISIT_SECONDS = 30 * 60
# Finding what a character can do tries every action. The rest have it on their sheets.
_WITH_OPTIONS = 3


@router.get("/")
def home(visit: Visitor, since: int | None = None, find: str = "") -> Response:
    return _table(visit, find) if visit.actor.gm else _mine(visit, since)


def _table(visit: Visit, find: str) -> Response:
    status = visit.service.status()
    able = (it for it in status.characters if (it.actions_left or it.days_left or 0) > 0)
    return page(
        visit,
        "table.html",
        now=status,
        able=sorted((it for it in able if not it.away), key=lambda it: it.name.casefold()),
        requests=visit.service.requests(),
        roster=roster(visit, find),
        latest=browsing(visit).latest(4),
    )


def _mine(visit: Visit, since: int | None) -> Response:
    """`since` is given by a page that is refreshing itself, perhaps with nobody looking."""
    service, site, reader = visit.service, site_of(visit.request), browsing(visit)
    sheets = reader.own_sheets()
    # Before the news is read, so that nothing counts as seen that was not shown.
    head, last_seen = service.ledger.history.head, service.last_seen()
    # To someone who has never been here, nothing is news.
    cookie, seen = f"{site.cookie}-since", min(last_seen or head, head)
    is_visit = since is None and visit.actor == visit.member
    if since is None:
        kept = visit.request.cookies.get(cookie, "")
        since = min(int(kept[:18]), seen) if is_visit and kept.isdecimal() else seen
    since = max(min(since, seen), 0)
    news = reader.news(since)
    playing = [it.sheet.name for it in sheets if not it.sheet.retired]
    response = page(
        visit,
        "mine.html",
        sheets=sheets,
        options={name: reader.prospects(name) for name in playing[:_WITH_OPTIONS]},
        choices=reader.own_choices(),
        requests=visit.service.requests(),
        news=news,
        lately=[] if news.corrections or news.others else reader.lately(),
        source=link("/", since=since),
    )
    if is_visit:
        response.set_cookie(
            cookie, str(since), _VISIT_SECONDS, secure=site.secure, httponly=True, samesite="lax"
        )
        if head != last_seen:
            service.mark_seen(head)
    return response
