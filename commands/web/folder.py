"""Serving every campaign in a folder, each under /c/NAME/."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path
from urllib.parse import quote

from fastapi import FastAPI
from starlette.types import Receive, Scope, Send

from commands.filenames import file_for, free_name
from commands.service.hosting import campaigns_in
from commands.web import owner
from commands.web.addresses import CAMPAIGN_ROOT, ROOT
from commands.web.app import guarded_app, make_app, offered, routes_of
from commands.web.origin import Origin
from commands.web.shelf import Shelf
from commands.web.site import Site

_LOOK_SECONDS, _IDLE_SECONDS = 30, 300


class Folder:
    """An ASGI application. A campaign's routes see their addresses without its prefix."""

    def __init__(
        self, path: Path, url: str, hosts: tuple[str, ...] = (), backs_up: bool = False
    ) -> None:
        self.path, self.origin = path.absolute(), Origin(url, hosts)
        self.key = owner.OwnersKey()
        self._hosts, self._backs_up, self._shelf = hosts, backs_up, Shelf()
        self._apps: dict[str, FastAPI] = {}
        self._started = AsyncExitStack()
        routes = routes_of(owner.router, *offered("owner_router"))
        self.root_app = guarded_app(self.origin, routes, self._running)
        self.root_app.state.folder = self

    def names(self) -> list[str]:
        return list(campaigns_in(self.path))

    def url_of(self, name: str) -> str:
        return f"{self.origin.url}/c/{quote(name, safe='')}"

    def new_file(self, title: str) -> Path:
        path = self.path / file_for(title)
        return free_name(self.path, path.stem, "new") if path.exists() else path

    async def site(self, name: str) -> Site | None:
        app = await self._app(name)
        return app.state.site if app else None

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        parts = scope["path"].split("/", 3) if scope["type"] == "http" else []
        app = await self._app(parts[2]) if len(parts) == 4 and parts[1] == "c" else None
        if app is None:
            return await self.root_app(scope, receive, send)
        raw_path = b"/" + scope["raw_path"].split(b"/", 3)[-1]
        root = app.state.site.root
        with_root, with_campaign = ROOT.set(root), CAMPAIGN_ROOT.set(root)
        try:
            await app({**scope, "path": f"/{parts[3]}", "raw_path": raw_path}, receive, send)
        finally:
            ROOT.reset(with_root)
            CAMPAIGN_ROOT.reset(with_campaign)

    async def _app(self, name: str) -> FastAPI | None:
        """A name is only ever looked up among the files, and never made into a path."""
        if name not in self._apps and (file := campaigns_in(self.path).get(name)):
            site = Site(str(file), self.url_of(name), self._hosts, self._shelf, self._backs_up)
            self._apps[name] = app = make_app(site)
            await self._started.enter_async_context(app.router.lifespan_context(app))
        return self._apps.get(name)

    async def _keep_up(self) -> None:
        """A campaign has its calendar and backups whether or not anyone visits it."""
        while True:
            for name in self.names():
                await self._app(name)
            self._shelf.close_idle(_IDLE_SECONDS)
            await asyncio.sleep(_LOOK_SECONDS)

    @asynccontextmanager
    async def _running(self, _: FastAPI) -> AsyncIterator[None]:
        async with self._started:
            keeping_up = asyncio.create_task(self._keep_up())
            yield
            keeping_up.cancel()
            for app in self._apps.values():
                app.state.site.stopping.set()
