"""Decisions that wait for the GM: asking, listing and settling."""

from collections.abc import Mapping
from functools import cache
from typing import Any

import click

from commands.cli.base import (
    ENTRY,
    WORD,
    DowntimeCommand,
    Group,
    WriteParams,
    command,
    everywhere,
    with_params,
    writing_options,
)
from commands.cli.context import Context
from commands.cli.render.receipts import print_receipt
from commands.cli.render.requests import print_request, request_lines
from commands.cli.terminal import dim, paragraph
from commands.cli.write.entries import (
    ActionFamily,
    Family,
    decision_command,
    repertoire,
    typed_fields,
)
from commands.cli.write.recording import write_at_once
from commands.service.approvals import Approve
from commands.service.receipts import EntryReport
from commands.service.repertoire import CommandSpec
from commands.service.scripts import HangsOnARoll
from ledger.errors import BadInput, Refused
from ledger.messages import parts
from ledger.text.names import counted, match_word

_EACH = f"{parts.command('approve', {'id': 'ID'})} says what each one needs."
_ASKING = ("why", "by", "secret", "_seen_by", "key")


def _options(*names: str) -> list[click.Parameter]:
    return [it for it in writing_options() if it.name in names]


@cache
def _asking_for(spec: CommandSpec) -> DowntimeCommand:
    def run(context: Context, /, **params: Any) -> None:
        stamp = WriteParams(context, params).stamp
        made = context.service.request(spec.name, typed_fields(params), stamp)
        print_request(context, made)

    prefix = "request do" if spec.is_action else "request"
    return decision_command(spec, run, _options(*_ASKING), prefix)


class _AskedFamily(Family):
    def make(self, spec: CommandSpec) -> DowntimeCommand:
        return _asking_for(spec)


class _AskedActions(_AskedFamily, ActionFamily):
    pass


class _RequestGroup(Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return repertoire(ctx).to_ask_for()

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        decisions = repertoire(ctx)
        if cmd_name not in self.list_commands(ctx):
            return None
        if cmd_name in decisions:
            return _asking_for(decisions[cmd_name])
        family = _AskedActions if cmd_name == "do" else _AskedFamily
        return family(cmd_name, help=f"Ask for a `{cmd_name}` command.")

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        if not args[0].startswith("-") and not ctx.resilient_parsing:
            hint = "Write the line that would record it, as in `downtime request do heal Mara`."
            args = [match_word(args[0], self.list_commands(ctx), "command", hint), *args[1:]]
        return super().resolve_command(ctx, args)

    def example(self, ctx: click.Context) -> str:
        return "request buy Mara Rope --by Sam"

    def listed(self, ctx: click.Context) -> dict[str, click.Command]:
        return {}


@click.group("request", cls=_RequestGroup, params=everywhere())
def request() -> None:
    """Ask for a decision, which waits until it is approved.

    COMMAND is any line that records play, with --by for who asks. It is checked, allowing for that
    character's other waiting requests. Nothing is rolled or changed.
    """


@command("requests", "requests --all")
@click.option("--all", "settled", is_flag=True, help="The settled ones too.")
def requests(context: Context, settled: bool) -> None:
    """List the requests, offers and queries that wait, oldest first."""
    found = context.service.requests(all=settled)
    none = "No requests have been made." if settled else "No requests are waiting."
    context.answer(found, lambda: request_lines(found) or [none])


@command("approve", "approve 3 dice=14")
@click.argument("id", type=ENTRY, required=False)
@click.argument("fields", type=WORD, nargs=-1, metavar="[FIELD=VALUE]...")
@click.option("--all", "every", is_flag=True, help="Each that can be approved, oldest first.")
@with_params(_options(*_ASKING, "override", "dry_run", "yes"))
def approve(
    context: Context, /, id: int | None, fields: tuple[str, ...], every: bool, **params: Any
) -> None:
    """Decide a request now, and roll. One that the rules now refuse goes on waiting.

    FIELD=VALUE changes what was asked, or gives dice from the table. An empty VALUE clears a field.
    For a query, --why is the answer.
    """
    writing, service = WriteParams(context, params), context.service
    if every == (id is not None):
        raise BadInput(
            "Give a request's number, or --all.",
            f"{parts.command('requests')} lists them.",
            "one-or-all",
        )
    if id is None:
        _approve_all(context, writing)
    elif writing.stamp.why and not writing.dry_run and service.request_of(id).kind == "query":
        print_request(context, service.answer_query(id, writing.stamp.why, writing.stamp.by))
    elif write_at_once(context, Approve(id, _changes(fields)), writing).forecast:
        _stop_a_rehearsal(context)


# So that `--dice 14` gets the error below, which says how to write it.
approve.ignore_unknown_options = True


def _changes(fields: tuple[str, ...]) -> Mapping[str, str]:
    for field in fields:
        if "=" not in field or field.startswith("--"):
            raise BadInput(
                f'"{parts.own_text(field)}" is not FIELD=VALUE.',
                "Write it as in dice=14.",
                "not-a-pair",
            )
    return dict(it.split("=", 1) for it in fields)


def _stop_a_rehearsal(context: Context) -> None:
    if context.service.rehearsing:
        raise HangsOnARoll


def _approve_all(context: Context, writing: WriteParams) -> None:
    if writing.dry_run:
        raise BadInput(
            "--all has no dry run.",
            f"{parts.command('requests')} says which would be refused.",
            "no-dry-run",
        )
    done = context.service.approve_all(writing.stamp)
    if any(it.forecast for it in done.approved):
        _stop_a_rehearsal(context)
    left = [f"Request {it.request} still waits. {it.cause}" for it in done.waiting]
    if not done.approved and any(it.refused for it in done.waiting):
        raise Refused(
            "\n".join(left), _EACH, "none-approved", waiting=[it.request for it in done.waiting]
        )
    if context.json:
        context.answer(done, list)
        return
    for report in done.approved:
        print_receipt(context, report)
    total = f"Approved {counted(len(done.approved), 'request')}."
    said = [total, *left] if done.approved or left else ["No requests are waiting."]
    said += [dim(_EACH)] if left else []
    context.show(line for it in said for line in paragraph(it, 0, 2))


@command("reject", 'reject 3 --why "the clinic is shut"')
@click.argument("id", type=ENTRY)
@click.option("--why", metavar="TEXT", required=True, help="The reason, which the player reads.")
@with_params(_options("by"))
def reject(context: Context, id: int, why: str, by: str | None) -> None:
    """Turn a request down."""
    print_request(context, context.service.reject(id, why, by))


@command("withdraw", "withdraw 3")
@click.argument("id", type=ENTRY)
@with_params(_options("by"))
def withdraw(context: Context, id: int, by: str | None) -> None:
    """Take back a request that is no longer wanted."""
    print_request(context, context.service.withdraw(id, by))


@command("accept", "accept 4 --by Kit")
@click.argument("id", type=ENTRY)
@with_params(_options("by"))
def accept(context: Context, id: int, by: str | None) -> None:
    """Accept an offer of a trade, for the player to whom it was made."""
    report = context.service.accept(id, by)
    if isinstance(report, EntryReport):
        print_receipt(context, report)
    else:
        print_request(context, report)


@command("agree", "agree 3 --by Sam")
@click.argument("id", type=ENTRY)
@with_params(_options("by"))
def agree(context: Context, id: int, by: str | None) -> None:
    """Agree to a request's new cost or later period, for the player who made it."""
    print_request(context, context.service.agree(id, by))
