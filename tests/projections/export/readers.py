"""Reads exports back, as other programs would."""

import csv
import json
import re
import warnings
from html import unescape
from pathlib import Path

import openpyxl


def load_workbook(path):
    with warnings.catch_warnings():
        # It warns that it could not write the data bars back.
        warnings.filterwarnings("ignore", ".*extension is not supported")
        return openpyxl.load_workbook(path)


def csv_rows(path):
    with open(path, encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def workbook_rows(path):
    """For each sheet, its rows by their lower-case headings."""
    sheets = {}
    for sheet in load_workbook(path):
        header, *rows = sheet.values
        sheets[sheet.title] = [
            {str(key).lower(): it for key, it in zip(header, row, strict=True)} for row in rows
        ]
    return sheets


class Page:
    def __init__(self, path):
        self.html = Path(path).read_text("utf-8")
        numbers, _given, *blocks = re.findall(
            r'"application/json".*?>(.*?)</script>', self.html, re.DOTALL
        )
        self.numbers = json.loads(numbers)
        self.entries = [entry for block in blocks for entry in json.loads(block)]

    def links(self):
        """The text of each link to a number, by that number's label."""
        found = re.findall(r'href="(#why-[^"]+)">(.*?)</a>', self.html)
        labels = {it[3]: it[0] for it in self.numbers}
        return {labels[at]: unescape(re.sub("<.*?>", "", it)) for at, it in found}

    def value(self, label):
        return next(it[1] for it in self.numbers if it[0] == label)

    def trail(self, label):
        """The entry, change and balance of each step that led to a number."""
        at = [it[0] for it in self.numbers].index(label)
        return [
            (entry["entry"], *change[3:])
            for entry in self.entries
            for change in entry.get("changes", ())
            if change[2:3] == [at]
        ]
