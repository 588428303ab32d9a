"""The sample projects: their sizes, and the check that suits each."""

from typing import NamedTuple


class Template(NamedTuple):
    points: int
    attribute: str
    skill: str


TEMPLATES = {
    "item-lead": Template(2, "kno", "galaxy"),
    "party": Template(2, "per", "persuade"),
    "forgery": Template(2, "tec", "computers"),
    "beast": Template(2, "kno", "survival"),
    "manhunt": Template(4, "str", "intimidate"),
    "drone": Template(4, "tec", "droids"),
    "malware": Template(4, "tec", "computers"),
    "informants": Template(4, "kno", "streetwise"),
    "route": Template(8, "mec", "astrogation"),
    "vaccine": Template(8, "tec", "xenology"),
    "signal": Template(8, "kno", "sensors"),
    "droid": Template(8, "tec", "droids"),
    "settlement": Template(16, "tec", "survival"),
    "spy-ring": Template(16, "kno", "galaxy"),
    "headquarters": Template(16, "tec", "tactics"),
    "leverage": Template(16, "per", "deceive"),
}
