"""The archive: a whole campaign as JSON Lines, one stored event a line."""

import json
import re
from array import array
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from hashlib import sha256
from itertools import chain
from pathlib import Path
from typing import BinaryIO, TextIO

from eventsourcing.persistence import StoredEvent

from ledger.errors import BadInput, legible
from ledger.integrity.backup import copy_campaign
from ledger.integrity.copied_requests import Carried
from ledger.integrity.seal import Seal
from ledger.integrity.verify import Unsound, Verified, check_chain
from ledger.messages.parts import command, either
from ledger.store.files import cannot_read
from ledger.store.history import History, Progress, silently
from ledger.store.mapper import FORMAT, TOPICS, is_intact, read_entry

# The stored bytes go last on a line, and are cut out of it rather than parsed and written again.
_LINE = re.compile(
    r'\{(?:"format":(?P<format>\d{1,9}),"seal":"(?P<seal>seal-[1-9]\d{0,12}-[0-9a-f]{32})",'
    r'(?:"requests":"(?P<requests>[0-9a-f]{32})",)?)?'
    r'"entry":(?P<entry>\d{1,13}),"topic":"(?P<topic>[\w.-]{1,50})","state":(?P<state>\{.*\})\}',
    re.ASCII,
)
# Requests follow the entries. They are in no hash chain, so the first line has a digest of them.
_REQUEST = re.compile(
    r'\{"request":(?P<request>\d{1,9}),"version":(?P<version>\d{1,9}),'
    r'"topic":"(?P<topic>[\w.-]{1,50})","state":(?P<state>\{.*\})\}',
    re.ASCII,
)
_FORMAT = re.compile(r'\{"format":(\d{1,9}),', re.ASCII)
# The first entry is short, so a huge file of another kind need not be read to its end.
_FIRST_LINE = 2**20
_SALVAGE = command("salvage", {"path": "ARCHIVE"})
_ANOTHER_COPY = (
    "Nothing was made. Use another copy of the archive, or get the good entries out of this one "
    f"with {_SALVAGE}."
)


def write_archive(history: History, file: BinaryIO, requests: Sequence[Carried] = ()) -> Seal:
    """A campaign whose chain is broken is refused, since its archive would never restore."""
    seal = Seal.of(history.head, history.head_hash)
    history.store.check_file()
    check_chain(history)
    opening = f'"format":{FORMAT},"seal":"{seal}",'
    if requests:
        opening += f'"requests":"{_digest(requests)}",'
    for row in history.store.rows(0, seal.entry):
        head = f'{{{opening}"entry":{row.originator_version},"topic":{json.dumps(row.topic)}'
        file.write(head.encode() + b',"state":' + row.state + b"}\n")
        opening = ""
    file.writelines(map(_request_line, requests))
    return seal


def surviving_requests(lines: Iterable[bytes]) -> tuple[dict[int, list[StoredEvent]], bool]:
    """By request, the rows in a damaged archive, and whether they are known to be all. One whose
    last line may be lost has none, as that may have been its approval."""
    carried: list[Carried] = []
    doubted, stated, begun = set(), None, False
    for line in filter(bytes.strip, lines):
        text = line.decode(errors="surrogateescape").strip().removeprefix("\ufeff")
        if found := _REQUEST.fullmatch(text):
            carried.append(_carried(found))
        elif carried:
            doubted.add(carried[-1].request)
        elif not begun and (first := _LINE.fullmatch(text)):
            stated = first["requests"] or _digest(())
        begun = True
    whole = _digest(carried) == stated
    doubted |= {it.request for it in carried[-1:] if not whole}
    rows: dict[int, list[StoredEvent]] = {}
    for request, row in carried:
        rows.setdefault(request, []).extend([] if request in doubted else [row])
    return rows, whole


def _carried(found: re.Match[str]) -> Carried:
    state = found["state"].encode(errors="surrogateescape")
    row = StoredEvent("", int(found["version"]), found["topic"], state)
    return Carried(int(found["request"]), row)


def _request_line(carried: Carried) -> bytes:
    request, row = carried
    head = f'{{"request":{request},"version":{row.originator_version},"topic":"{row.topic}"'
    return head.encode() + b',"state":' + row.state + b"}\n"


def _digest(requests: Iterable[Carried]) -> str:
    digest = sha256()
    for carried in requests:
        digest.update(_request_line(carried))
    return digest.hexdigest()[:32]


class Archive:
    """An archive that is being read. It is read once, from top to bottom."""

    def __init__(self, file: TextIO, path: Path) -> None:
        self._file, self._path, self._label = file, path, legible(str(path))
        self._line = 0
        # The line of each entry so far. Blank lines make the two numbers differ.
        self._lines = array("Q")
        text = self._next_line(_FIRST_LINE)
        self._check_format(text)
        found = self._parse(text)
        if not found["seal"]:
            raise self._damaged("it has lost the seal")
        self.seal = Seal.parse(found["seal"])
        self._digest: str | None = found["requests"]
        self._first = self._row(found)
        # As given to `init`.
        self.name = str(read_entry(self._first).given.get("name", ""))

    @classmethod
    @contextmanager
    def open(cls, path: Path) -> Iterator["Archive"]:
        try:
            file = path.open(encoding="utf-8-sig", errors="surrogateescape")
        except OSError as error:
            raise cannot_read(path, error) from error
        with file:
            yield cls(file, path)

    def restore(self, location: str | Path, progress: Progress = silently) -> Verified:
        """Makes a new campaign, which comes to exist only once it has passed `verify`."""
        rows = chain([self._first], self._rest())
        try:
            return copy_campaign(rows, location, self.seal, progress, self._path, self._requests)
        except Unsound as error:
            line = self._lines[min(error.entry or 1, len(self._lines)) - 1]
            raise self._refused(f"{self._label}, line {line}: {error.cause}", line) from error

    def _rest(self) -> Iterator[StoredEvent]:
        while not (self._digest and len(self._lines) == self.seal.entry) and (
            text := self._next_line()
        ):
            yield self._row(self._parse(text))
        if len(self._lines) < self.seal.entry:
            raise self._refused(
                f"{self._label} is cut off after line {self._lines[-1]}: it holds "
                f"{len(self._lines):,} of its {self.seal.entry:,} entries.",
                self._lines[-1],
            )

    def _requests(self) -> list[Carried]:
        requests = []
        while text := self._next_line():
            if not (found := _REQUEST.fullmatch(text)):
                raise self._damaged("it is cut short, or is not a request")
            requests.append(_carried(found))
        if self._digest and _digest(requests) != self._digest:
            raise self._refused(
                f"The requests at the end of {self._label} are cut off, or have been changed."
            )
        return requests

    def _next_line(self, limit: int = -1) -> str:
        try:
            while line := self._file.readline(limit):
                self._line += 1
                if text := line.strip():
                    return text
        except OSError as error:
            raise cannot_read(self._path, error) from error
        return ""

    def _check_format(self, text: str) -> None:
        stated = _FORMAT.match(text)
        if stated and int(stated[1]) > FORMAT:
            raise BadInput(
                f"{self._label} has format {stated[1]}, which is newer than this version's "
                f"{FORMAT}.",
                "Upgrade Downtime to restore it.",
                "newer-format",
                file=self._label,
            )
        if not text:
            raise BadInput(
                f"{self._label} is empty.", _ANOTHER_COPY, "empty-file", file=self._label
            )
        if not stated:
            raise BadInput(
                f"{self._label}, line {self._line}: this is not how an archive starts.",
                f"Give a file as {command('export', {'path': 'NAME.jsonl'})} wrote it: whole, in "
                "UTF-8, and not reformatted. A campaign or a backup needs no restoring; open it"
                f"{either(' with -c')}. {_SALVAGE} reads a damaged one.",
                "not-an-archive",
                file=self._label,
            )

    def _parse(self, text: str) -> re.Match[str]:
        if found := _LINE.fullmatch(text):
            return found
        raise self._damaged("it is cut short, or is not an entry")

    def _row(self, found: re.Match[str]) -> StoredEvent:
        number, due = int(found["entry"]), len(self._lines) + 1
        if due > self.seal.entry:
            raise self._damaged(f"the archive should end with entry {self.seal.entry}, and goes on")
        if number != due:
            raise self._damaged(f"it holds entry {number}, where entry {due} belongs")
        try:
            row = StoredEvent("", number, found["topic"], found["state"].encode())
        except UnicodeEncodeError:
            raise self._damaged("it is no longer UTF-8 text") from None
        if not is_intact(row):
            raise self._damaged(f"entry {number} is not as it was written")
        if row.topic not in TOPICS:
            raise BadInput(
                f'{self._label}, line {self._line}: this version does not know "{row.topic}".',
                "Upgrade Downtime to restore it.",
                "newer-format",
                file=self._label,
            )
        self._lines.append(self._line)
        return row

    def _damaged(self, cause: str) -> BadInput:
        return self._refused(f"{self._label} is damaged at line {self._line}: {cause}.")

    def _refused(self, cause: str, line: int = 0) -> BadInput:
        return BadInput(cause, _ANOTHER_COPY, "damaged", file=self._label, line=line or self._line)
