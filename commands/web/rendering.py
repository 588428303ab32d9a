"""Pages, from our templates and those that the exported page shares."""

from functools import cache
from hashlib import sha256
from importlib.resources import files
from secrets import token_urlsafe

from jinja2 import ChoiceLoader, Environment, PackageLoader
from starlette.responses import HTMLResponse, RedirectResponse

from commands.service.models.pages import TracedNumber, template_folder
from commands.web.addresses import campaign_link, link
from commands.web.remedies import notice
from commands.web.visits import Visit
from ledger.messages.titles import command_title, field_title, title


def page(visit: Visit, template: str, status: int = 200, **values: object) -> HTMLResponse:
    """For a template that extends base.html."""
    return bare_page(template, status, visit=visit, banner=visit.service.banner(), **values)


def bare_page(template: str, status: int = 200, **values: object) -> HTMLResponse:
    html = _templates().get_template(template).render(values)
    return HTMLResponse(html.encode(errors="replace"), status)


def go_to(path: str, **query: object) -> RedirectResponse:
    """After a form has been taken, so that reloading does not send it again."""
    return RedirectResponse(link(path, **query), 303)


def explained(number: TracedNumber) -> str:
    """The page of the entries behind a number."""
    _, field, key = number.cell
    if field == "conditions":
        return link("/log", who=number.query["who"], text=number.query["thing"])
    if field == "holdings":
        return link("/why", who=number.query["who"], held=key)
    return link("/why", **number.query)


@cache
def assets() -> dict[str, bytes]:
    """All the style and script that there is. No route reads a file by a name that it was sent."""
    own = sorted(files(__package__).joinpath("static").iterdir(), key=lambda it: it.name)
    shared = files("projections.export.page").joinpath("templates", "page.css")
    return {
        "site.css": b"".join(it.read_bytes() for it in (shared, *own) if it.name.endswith(".css")),
        "site.js": b"".join(it.read_bytes() for it in own if it.name.endswith(".js")),
        "icon.svg": next(it.read_bytes() for it in own if it.name == "icon.svg"),
    }


@cache
def asset(name: str) -> str:
    """Its address changes with its contents, so a browser may keep it for good."""
    return f"/static/{name}?v={sha256(assets()[name]).hexdigest()[:10]}"


@cache
def _templates() -> Environment:
    folder = template_folder()
    assert folder.loader is not None
    folder.loader = ChoiceLoader([PackageLoader(__package__), folder.loader])
    folder.globals.update(campaign_link=campaign_link)
    folder.globals.update(link=link, notice=notice, new_key=lambda: token_urlsafe(16))
    folder.globals.update(asset=lambda name: campaign_link(asset(name)))
    folder.globals.update(explained=explained, form_title=command_title)
    folder.filters.update(label=title, field_label=field_title)
    return folder
