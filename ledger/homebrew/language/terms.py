"""An action's options, needs and costs: all that comes before its roll."""

from keyword import iskeyword
from typing import Annotated, Any, Literal

from pydantic import Field, PlainSerializer, PlainValidator

from ledger.campaign import PARTY, Character
from ledger.campaign.entity import Bearer
from ledger.engine import effects, fields, figures
from ledger.engine.decision import FigureNeeded, specs
from ledger.errors import Refused
from ledger.homebrew.language.evaluation import text
from ledger.homebrew.language.model import Option, Terms
from ledger.homebrew.language.names import USED, Uses
from ledger.homebrew.language.requirements import Need
from ledger.homebrew.language.scene import Scene
from ledger.messages.parts import command, field
from ledger.text.amounts import Amount, Coins, read_amount
from ledger.text.names import counted, slug
from ledger.text.syntax import parse, walk

_TYPES: dict[str, object] = {
    "text": fields.Name,
    "stat": fields.Rating,
    "character": fields.Who,
    "characters": fields.Crew,
    "project": fields.ProjectRef,
    "faction": fields.FactionRef,
    "holding": fields.HoldingRef,
    "condition": fields.ConditionRef,
}


def open_scene(scene: Scene, terms: Terms) -> None:
    for name, option in terms.options.items():
        if option.type in ("holding", "condition") and (typed := scene.given(name)):
            scene.play.draw_on(getattr(scene.who, option.type)(typed) or scene.who)
    scene.let(terms.let)


def require(scene: Scene, terms: Terms, action: str) -> None:
    play, who = scene.play, scene.who
    for name, option in terms.options.items():
        if option.type == "project" and (project := scene.entity(name)):
            effects.require_workable(play, project, scene.subject)
    for need in terms.requires:
        _require_gms_figures(scene, terms, need)
        need.require(scene)
    counts = {action: terms.limit} if action in scene.book.counted else {}
    if limit := terms.limit:
        what = slug(text(scene.named(limit.per))) if limit.per else ""
        counts = {**dict.fromkeys(counts), slug(f"{action} {what}"): limit}
    for key, limit in counts.items():
        times = scene.amount(f"used('{key}')")
        if limit:
            most, per = (
                scene.amount(limit.times),
                f" for each {field(limit.per)}" if limit.per else "",
            )
            play.require(
                times < most,
                f"{who} has taken this {counted(times, 'time')} in this period, "
                f"and the limit is {most:,}{per}.",
                tells_of=[USED[key].memo(who)],
                code="limit-reached",
                times=times,
                most=most,
            )
        effects.remember(play, who, USED[key], Uses(play.settings.period, times + 1))


def _require_gms_figures(scene: Scene, terms: Terms, need: Need) -> None:
    """A player cannot meet a need for one, so their request waits for the GM to give it."""
    nodes = walk(parse(str(need.that or 0)))
    named = {need.option, *(slug(it.word) for it in nodes if it.kind in ("name", "text"))}
    decision = scene.decision
    if decision is None or scene.play.override or named.isdisjoint(terms.options):
        return
    for spec in specs(type(decision)).values():
        missing = spec.whose == "gm" and spec.name not in decision.given()
        own = spec.label in named and spec.label in terms.options
        if missing and own and (refusal := need.unmet(scene)):
            raise FigureNeeded(spec.name, refusal, f"The GM gives it with {field(spec.name)}.")


def pay(scene: Scene, terms: Terms, usual: int) -> None:
    """All prices are worked out before any is paid. `usual` is the budget that it takes."""
    play, unit = scene.play, scene.rules.game.budget
    prices = {name: max(scene.exact(it), 0) for name, it in {unit: usual, **terms.cost}.items()}
    for name, price in prices.items():
        whose, _, stat = name.rpartition(".")
        if stat in ("actions", "days") and stat != unit:
            raise Refused(
                f"This costs {stat}, and the game now counts {unit}.",
                f"Change its cost, and add its file again with {command('rules add')}.",
                "wrong-budget",
                unit=unit,
            )
        price = int(price) if stat == unit or scene.rules.stat(stat).whole else price
        for payer in scene.sheets(whose or "who"):
            if stat != unit:
                _require_room(scene, payer, stat, price)
                effects.pay(play, payer, stat, price, "This", "its cost")
            elif price and isinstance(payer, Character) and payer.id != PARTY:
                effects.spend(play, payer, int(price))
                scene.workers.append(payer)


def _require_room(scene: Scene, payer: Bearer, key: str, price: Amount) -> None:
    """For a least that differs by sheet, which the ledger's own check does not know."""
    stat = scene.rules.stat(key)
    if price and stat.least is None:
        least = scene.bounds(payer, key)[0]
        scene.play.require(
            payer.amount(key) - price >= least,
            f"{payer} cannot pay {stat.spell(price)}: {stat.label} stops at {stat.spell(least)}.",
            code="cannot-afford",
            stat=key,
            price=price,
            has=payer.amount(key),
        )


def field_name(option: str, base: type) -> str:
    name = option.replace("-", "_")
    taken = hasattr(base, name) or name in ("action", "command", "pack", "book")
    return f"{name}_" if taken or iskeyword(name) else name


def fields_for(terms: Terms, base: type, coins: Coins | None) -> dict[str, Any]:
    payers = {name.rpartition(".")[0] for name in terms.cost}
    return {
        field_name(key, base): _field_for(option, coins, pays=key in payers)
        for key, option in terms.options.items()
    }


def _field_for(option: Option, coins: Coins | None, pays: bool) -> tuple[object, object]:
    kind: Any
    default: object = None
    if option.type == "flag":
        kind, default = bool, False
    elif option.type == "number":
        kind, default = Annotated[int, fields.within(option.least, option.most)], option.if_left_out
    elif option.type == "amount":
        kind, default = _amount(option, coins), option.if_left_out
    else:
        kind = _TYPES.get(option.type) or Literal.__getitem__(tuple(option.words))
        kind, default = kind if option.required else kind | None, option.default
        default = None if default is None else str(default)
    marked: Any = Annotated[kind, _whose(option)]
    if not (pays if option.takes_part is None else option.takes_part):
        marked = Annotated[marked, figures.ONLY_NAMED]
    return marked, Field(... if option.required else default, description=option.help)


def _whose(option: Option) -> figures.Figure | figures.FromSheet:
    if option.even_left_out:
        return figures.CLAIM_EVEN_LEFT_OUT
    if option.gm_only:
        return figures.CLAIM if option.required else figures.GMS
    if option.whose:
        return figures.Figure(option.whose)
    if option.type == "stat":
        usual = option.default if isinstance(option.default, str) else ""
        return figures.FromSheet(tuple(option.among), usual)
    return figures.CLAIM if option.type in ("number", "amount", "flag") else figures.CHOICE


def _amount(option: Option, coins: Coins | None) -> object:
    # Few actions take an amount, and this import is slow.

    def read(typed: object) -> Amount:
        amount = coins.read(typed) if coins else read_amount(typed)
        if not option.least <= amount <= option.most:
            raise ValueError(f"it must be from {option.least:,} to {option.most:,}, not {amount:,}")
        return amount

    stored = PlainSerializer(lambda it: it if isinstance(it, int) else str(it))
    return Annotated[object, PlainValidator(read), stored]
