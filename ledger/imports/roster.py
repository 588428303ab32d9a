"""A roster: a row for each character, with a name, a player and a column for each stat."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from ledger.campaign import Character
from ledger.errors import BadInput
from ledger.imports import cells
from ledger.imports.batch import Batch, mark_of
from ledger.imports.columns import Layout
from ledger.imports.exported import export_in
from ledger.imports.grid import Dialect, Row, read_grid
from ledger.imports.people import People
from ledger.imports.problems import Problem
from ledger.ledger import Ledger
from ledger.text.amounts import Amount
from ledger.text.cleaning import clean_name, clean_text
from ledger.text.names import fold, listing, match, one_slip_apart, slug
from ledger.text.quoting import quoted

_NAMES = ("character", "character-name", "characters", "pc", "pc-name", "callsign", "who", "names")
_PLAYERS = ("player-name", "played-by", "players")
# The ledger works these out, and its own exports have them.
_WORKED_OUT = ("actions", "actions-left", "days-left")


class Roster:
    def __init__(
        self,
        ledger: Ledger,
        path: Path,
        reading: Dialect | None = None,
        *,
        notes: Sequence[str] = (),
        voided: bool = False,
    ) -> None:
        """`notes` are columns to keep as text whatever they hold. With `voided`, what the GM has
        voided of an earlier import comes back."""
        rules, roster = ledger.rules, ledger.campaign.roster()
        self._rules, self._voided = rules, voided
        self._known = {*rules.known_stats, *(key for it in roster for key in it.stats)}
        layout = Layout(
            needed={"name": _NAMES, "player": _PLAYERS},
            known=self._known,
            sheets=("characters", "roster"),
            subject="name",
            names={fold(it.name) for it in roster},
        )
        self.grid = grid = read_grid(path, layout, reading or Dialect())
        labels = {slug(stat.label): key for key, stat in rules.known_stats.items()}
        headings = [(slug(it.heading), key) for key, it in grid.columns.items()]
        as_text = {match(slug(it), headings, f"column in {grid.file} called") for it in notes}
        # For each column of numbers, the stat that it holds.
        self._stats: dict[str, str] = {}
        self._notes: dict[str, None] = {}
        self._worked_out = [it for it in _WORKED_OUT if it in grid.columns]
        filled: dict[str, list[str]] = {key: [] for key in grid.columns}
        for row in grid.rows:
            for key, text in row.cells.items():
                filled[key].append(text)
        for key, values in filled.items():
            stat = key if key in self._known or labels.get(key) in grid.columns else None
            stat = stat or labels.get(key, key)
            if key in ("name", "player", *_WORKED_OUT) or not values:
                continue
            if rules.stat(stat).derived and key not in as_text:
                self._worked_out.append(key)
                continue
            numeric = stat in self._known or 2 * sum(map(cells.is_numeric, values)) >= len(values)
            if numeric and key not in as_text:
                self._stats[key] = stat
            else:
                self._notes[key] = None
        self._check_which_is_the_name()
        self._problems = [*grid.problems]
        self._rows = list(self._read_rows())
        self._export = export_in(ledger.history, path)
        self.flawed = bool(self._problems)

    def _check_which_is_the_name(self) -> None:
        grid = self.grid
        rival = next((key for key in self._notes if key in _NAMES[:2]), None)
        if rival and "player" not in grid.columns:
            name, other = grid.columns["name"].heading, grid.columns[rival].heading
            raise BadInput(
                f"{grid.file} has the columns {name} and {other}, and either could name the "
                "characters.",
                f"If {name} is the player, add --map {quoted(f'{name}=player')}. If {other} is "
                f"something else, add --ignore {quoted(other)}.",
                "ambiguous",
                file=grid.file,
                names=[name, other],
            )

    def __call__(self, batch: Batch) -> None:
        grid, people = self.grid, People(batch, self._voided, self._export)
        batch.problems += self._problems
        batch.remarks += [*grid.remarks, *self._explain_columns()]
        batch.warnings += self._doubts()
        for row, values in batch.ledger.history.progress(self._rows, "Importing", len(self._rows)):
            self._import(row, values, batch, people)
        people.finish()

    def _read_rows(self) -> Iterator[tuple[Row, dict[str, Any]]]:
        seen: dict[str, Row] = {}
        for row in self.grid.rows:
            name = row.cells.get("name", "")
            if name and (twin := seen.setdefault(fold(name), row)) is not row:
                message = f"{name} is in row {twin.spot.row} too."
                hint = "Give each character one row, and a name of their own."
                self._problems.append(Problem(self.grid.spot(row, "name"), message, hint))
            elif values := self._read(row):
                yield row, values

    def _explain_columns(self) -> list[str]:
        grid = self.grid
        said = {
            "Read as stats": list(self._stats),
            "Text, so kept as notes": list(self._notes),
            "Left out, as the ledger works it out": self._worked_out,
        }
        return [f"{what}: {grid.headings(keys)}." for what, keys in said.items() if keys]

    def _doubts(self) -> list[str]:
        grid, new = self.grid, [it for it in self._stats.values() if it not in self._known]
        absent = sorted(self._known - {*self._stats.values()})
        doubts = [
            f'"{stat}" is a new stat. If you meant "{known}", add --map {stat}={known}.'
            for stat in new
            for known in absent
            if len(known) > 1 and one_slip_apart(stat, known)
        ]
        bare = [row for row in grid.rows if list(row.cells) == ["name"]]
        if 0 < 2 * len(bare) <= len(grid.rows):
            names = listing(f'"{row.cells["name"][:40]}" (row {row.spot.row})' for row in bare)
            doubts.append(f"Taken for a character, though the row has nothing else: {names}.")
        return doubts

    def _read(self, row: Row) -> dict[str, Any] | None:
        grid, values, problems = self.grid, {}, []
        if "name" not in row.cells:
            problems.append(Problem(grid.spot(row, "name"), "The name is missing."))
        for key, text in row.cells.items():
            try:
                values[key] = self._value(key, cells.checked(text))
            except ValueError as error:
                heading = quoted(grid.columns[key].heading)
                hint = f"If the column is no stat, add --note {heading} or --ignore {heading}."
                unsure = key in self._stats and self._stats[key] not in self._known
                problems.append(Problem.of(grid.spot(row, key), error, hint * unsure))
        self._problems += problems
        return None if problems else values

    def _value(self, key: str, text: str) -> str | Amount:
        if key in self._stats:
            return self.grid.amount(text, self._rules.stat(self._stats[key]))
        return clean_name(text) if key in ("name", "player") else clean_text(text)

    def _import(self, row: Row, values: Mapping[str, Any], batch: Batch, people: People) -> None:
        grid, done = self.grid, len(batch.steps) + len(batch.voided)
        columns = {self._stats[key]: key for key in values if key in self._stats}
        stats = {stat: values[key] for stat, key in columns.items()}
        who = people.bring(
            row.spot,
            fold(values["name"]),
            values["name"],
            values.get("player"),
            stats,
            lambda stat: grid.spot(row, columns.get(stat, stat)),
        )
        if who:
            for key in (key for key in values if key in self._notes):
                self._note(row, key, values[key], who, batch, people)
        if len(batch.steps) + len(batch.voided) == done:
            batch.known.append(row.spot)

    def _note(
        self, row: Row, key: str, text: str, who: Character, batch: Batch, people: People
    ) -> None:
        mark, spot = mark_of("note", who.id, key, fold(text)), self.grid.spot(row, key)
        earlier = batch.latest(mark)
        if earlier is None or earlier.voided:
            note = f"{self.grid.columns[key].heading}: {text}"
            people.do(spot, "note", {"who": who.name, "text": note}, mark)
