from datetime import datetime

from projections.export.overview import CONTENTS
from tests.projections.export.readers import load_workbook, workbook_rows


def test_every_sheet_is_linked_frozen_and_filtered(played):
    played("export out.xlsx")
    overview, *sheets = load_workbook("out.xlsx")
    links = [cell.hyperlink.location for cell in overview["A"] if cell.hyperlink]
    assert links == [f"'{it.title}'!A1" for it in sheets] == [f"'{it}'!A1" for it in CONTENTS]
    assert overview["A1"].value == "Tern Quay"
    for sheet in sheets:
        assert (sheet.freeze_panes, sheet.auto_filter.ref) == ("B2", sheet.dimensions)


def test_projects_have_bars_to_their_own_targets(played):
    played("export out.xlsx --public")
    done = {it["name"]: it["done"] for it in workbook_rows("out.xlsx")["Projects"]}
    assert (round(done["Refit"], 4), done["Storm"]) == (0.3333, None)
    [bars] = load_workbook("out.xlsx")["Projects"].conditional_formatting
    assert (str(bars.sqref), [it.val for it in bars.rules[0].dataBar.cfvo]) == ("D2:D3", [0, 1])


def test_rolls_corrections_and_times(played):
    played("export out.xlsx")
    book = workbook_rows("out.xlsx")
    assert [(it["entry"], it["character"], it["result"]) for it in book["Rolls"]] == [
        (10, "Mara", "Failure"),
        (11, "Mara", "Success"),
        (12, "Inés", "Success"),
    ]
    assert [(it["kind"], it["entries affected"]) for it in book["Corrections"][:2]] == [
        ("amend", "10 amended and 11 restated"),
        ("void", "16 voided"),
    ]
    written = datetime.fromisoformat(played.json("log --all")[0]["time"]).replace(tzinfo=None)
    assert book["Log"][0]["time"] == written


def test_the_chart_puts_a_late_entry_in_its_place(played):
    played("export out.xlsx --public")
    rows = workbook_rows("out.xlsx")["Standings over time"]
    # Entry 7 takes 2, and a late entry before 14 gives 1 back.
    assert [it["mara"] for it in rows if it["faction"] == "Customs"] == [0] * 6 + [-2] * 7 + [
        -1
    ] * 19
    assert max(it["inés"] for it in rows) == 1200
    assert [len(it.series) for it in load_workbook("out.xlsx")["Standings"]._charts] == [1, 2]


def test_a_long_history_is_sampled_and_ends_on_todays_standing(played, monkeypatch):
    monkeypatch.setattr("projections.export.trends.SAMPLES", 7)
    played("export out.xlsx")
    rows = workbook_rows("out.xlsx")["Standings over time"]
    assert [(it["entry"], it["mara"]) for it in rows if it["faction"] == "Customs"] == [
        *((5, 0), (10, -2), (15, -1), (20, -1), (25, -1), (30, -1), (32, -1))
    ]


def test_history_past_the_row_limit_continues_on_another_sheet(played, monkeypatch):
    played("export whole.xlsx --at 17")
    monkeypatch.setattr("projections.export.worksheets.ROW_LIMIT", 11)
    monkeypatch.setattr("projections.export.trends.SAMPLES", 2)
    played("export split.xlsx --at 17")
    whole, split = workbook_rows("whole.xlsx"), workbook_rows("split.xlsx")
    for title in ("Log", "Change history"):
        sheets = [rows for name, rows in split.items() if name.startswith(title)]
        assert len(split[title]) == 10
        assert split[f"{title} 2"]
        assert [row for rows in sheets for row in rows] == whole[title]
