from pathlib import Path

import openpyxl
import pytest


@pytest.mark.filterwarnings("ignore:.*extension is not supported")
def test_a_workbooks_edit_comes_back_and_play_is_not_undone(gm, home):
    gm("export c.xlsx")
    gm("set Mara wounds=0")
    book = openpyxl.load_workbook("c.xlsx")
    header, _, odo = book["Characters"].iter_rows()
    odo[[it.value for it in header].index("xp")].value = 6
    book.save("c.xlsx")
    gm("import workbook c.xlsx --yes")
    assert (gm.stat("Mara", "wounds"), gm.stat("Odo", "xp")) == (0, 6)
    assert gm.json("import workbook c.xlsx --yes")["entries"] == []


def test_a_log_that_has_grown_adds_only_its_new_rows(gm, home):
    rows = "Character,What,Gold +,Gold -\nMara,A job,120,\n"
    for text in (rows, rows + "Mara,A coat,,20\n"):
        Path("log.csv").write_text(text)
        gm("import log log.csv --yes")
    assert gm.stat("Mara", "gold") == 100
