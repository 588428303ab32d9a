"""The server's libraries are imported only once it starts."""

import sys
from collections.abc import Callable, Sequence
from contextlib import closing, suppress

import click

from commands.cli.base import command
from commands.cli.context import Context
from commands.cli.terminal import bold, dim, paragraph
from ledger.errors import StoreError

HOST, PORT = "127.0.0.1", 8420


def listening(function: Callable[..., None]) -> Callable[..., None]:
    """The options of every command that starts the server."""
    ports = click.IntRange(0, 65535)
    where = f"Where to listen. [default: {HOST}]"
    public = "The address that players use, if it is another."
    for option in (
        click.option("--no-browser", is_flag=True, help="Do not open the GM's link."),
        click.option("--url", metavar="PUBLIC_URL", help=public),
        click.option("--port", default=PORT, type=ports, metavar="N", help=f"[default: {PORT}]"),
        click.option("--host", default=HOST, metavar="ADDRESS", help=where),
    ):
        function = option(function)
    return function


@command("serve", "serve")
@listening
def serve(context: Context, host: str, port: int, url: str | None, no_browser: bool) -> None:
    """Serve this campaign to phones and browsers, and print the GM's sign-in link.

    The command line goes on working beside it. Ctrl-C stops it.
    """
    run_server(context, host, port, url, browser=not no_browser)


def run_server(
    context: Context,
    host: str,
    port: int,
    url: str | None,
    browser: bool,
    players: Sequence[str] = (),
) -> None:
    """`players` get a link too."""
    service = context.service
    from commands.web.server import Listener

    with closing(Listener(context.locate(), host, port, url)) as listener:
        address = listener.site.url
        # Nobody could be let in if this cannot be read.
        service.members()
        lines = paragraph(bold(f"Serving {service.banner().name} at {address}"))
        try:
            link = service.open_doors(address).link
            lines += ["", "Sign in as the GM:", f"  {link}"]
        except StoreError as error:
            link = None
            context.warn(
                f"{error.cause} {error.advice} Until then, those who are signed in can read, "
                "but nobody can join or record anything."
            )
        links = {it: service.invite(it).link for it in players}
        for player, theirs in links.items():
            lines += [*paragraph(f"In a private window, as the player {player}:"), f"  {theirs}"]
        once = "A link works once. `downtime invite PLAYER` makes more. " * bool(link)
        ending = f"{once}Ctrl-C stops the server."
        data = {"url": address, "link": link, "players": links}
        context.answer(data, lambda: [*lines, "", *paragraph(dim(ending))])
        if listener.exposed:
            context.warn(
                "This is plain http. Anyone on this network can read every page, secrets "
                "included, and can sign in as whoever they overhear. Use it only on a network "
                "that you trust, or put it behind https and give that address as --url."
            )
        sys.stdout.flush()
        context.close()
        if link and browser and context.interactive:
            click.launch(link)
        with suppress(KeyboardInterrupt):
            listener.run()
