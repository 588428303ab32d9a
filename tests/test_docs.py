"""The console examples of the README and the docs run, and print what they show."""

import re
import shutil
from pathlib import Path

import pytest

from commands.cli.write.scripts import split_line
from tests.driver import EXAMPLES, ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
BLOCK = re.compile(r"^```(\w+)(?: title=\"(.+?)\")?\n(.*?)^```", re.MULTILINE | re.DOTALL)


def steps(block):
    for step in re.split(r"^\$ ", block.replace("\\\n", " "), flags=re.MULTILINE)[1:]:
        line, _, shown = step.partition("\n")
        yield line, shown


def matches(shown, printed):
    """Spacing is free, and `...` stands for anything. A command shown bare may print anything."""
    pattern = ".*".join(re.escape("".join(part.split())) for part in shown.split("..."))
    return not shown.strip() or re.fullmatch(pattern, "".join(printed.split()))


@pytest.mark.parametrize(
    "page",
    [page for page in PAGES if "```console" in page.read_text("utf-8")],
    ids=lambda page: page.stem,
)
def test_a_page_runs_from_top_to_bottom(gm, monkeypatch, page):
    shutil.copytree(EXAMPLES, "examples")
    for language, title, block in BLOCK.findall(page.read_text("utf-8")):
        if title:
            Path(title).write_text(block, "utf-8")
        for line, shown in steps(block) if language == "console" else ():
            if line.startswith("cd "):
                monkeypatch.chdir(line.removeprefix("cd "))
                continue
            assert line.startswith("downtime "), line
            result = gm.attempt(split_line(line))
            assert result.status == 0 or shown.strip(), f"{line}\n{result.err}"
            assert matches(shown, result.out + result.err), f"{line}\n{result.out}{result.err}"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!\w+:|#)([^)#]+)", page.read_text("utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []
