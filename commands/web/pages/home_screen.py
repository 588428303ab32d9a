"""What a phone needs to put the site on its home screen. Browsers fetch these with no sign-in, so
they say nothing of the campaign."""

from importlib.resources import files

from fastapi import APIRouter, Response
from starlette.exceptions import HTTPException
from starlette.responses import JSONResponse

from commands.web.addresses import link

router = owner_router = APIRouter(include_in_schema=False)

_SIZES = (192, 512)


@router.get("/manifest.webmanifest")
async def manifest() -> Response:
    icons = [
        {"src": link(f"/icon-{it}.png"), "sizes": f"{it}x{it}", "purpose": "any maskable"}
        for it in _SIZES
    ]
    described = {
        "name": "Downtime",
        "id": link("/"),
        "start_url": link("/"),
        "scope": link("/"),
        # An iPhone would give a standalone app cookies of its own, and no way to open a link in it.
        "display": "minimal-ui",
        "theme_color": "#1f4e5f",
        "background_color": "#f5f2eb",
        "icons": icons,
    }
    return JSONResponse(described, media_type="application/manifest+json")


@router.get("/icon-{size}.png")
def icon(size: int) -> Response:
    if size not in _SIZES:
        raise HTTPException(404)
    picture = files("commands.web").joinpath("static", f"icon-{size}.png").read_bytes()
    return Response(picture, headers={"Cache-Control": "max-age=86400"}, media_type="image/png")
