"""The claims of an action that hang on how things stand, and not on an option's kind alone."""

from fnmatch import fnmatchcase
from glob import escape

from ledger.campaign import Campaign
from ledger.dice.rolling import Dice
from ledger.engine.decision import Decision, specs
from ledger.engine.in_force import Rules
from ledger.engine.play import Play
from ledger.homebrew.language.belongings import Give
from ledger.homebrew.language.evaluation import number
from ledger.homebrew.language.model import Terms
from ledger.homebrew.language.named import reached
from ledger.homebrew.language.names import SLOT
from ledger.homebrew.language.scene import Scene
from ledger.text.names import fold


def unplayed(decision: Decision, campaign: Campaign, rules: Rules[Play]) -> Play:
    """For working expressions out, which changes nothing."""
    return Play(campaign, rules, decision, 0, Dice(), override=False, secret=False)


def judged(decision: Decision, scene: Scene, terms: Terms, usual: set[str]) -> set[str]:
    """`usual` has the fields that are claims by their kind."""
    found, typed = set(usual), decision.given()
    by_label = {spec.label: spec for spec in specs(type(decision)).values()}
    made = _sought_things_made(scene, terms)
    for key, option in terms.options.items():
        spec = by_label[key]
        if option.claim_when is not None:
            found.discard(spec.name)
            if number(scene.value(option.claim_when)):
                found.add(spec.name)
        # To a rule that asks whether it was given, even its default says something.
        elif spec.whose == "claim" and spec.name in typed and key in scene.book.asked:
            found.add(spec.name)
        words = typed.get(spec.name) if option.type == "text" else None
        if words and any(fold(words) in name for name in made):
            found.add(spec.name)
    return found


def _sought_things_made(scene: Scene, terms: Terms) -> list[str]:
    """A thing that a player names must not pass for one that a rule looks for, as an asset called
    "Playbook advance" would."""
    patterns = [
        "*".join(escape(words) for words in SLOT.split(fold(wording))[::2])
        for wording in scene.book.sought
        if SLOT.sub("", wording).strip()
    ]
    gifts = (part.give for part in reached(terms, scene.book) if isinstance(part, Give))
    names = (fold(scene.name(wording)) for wording in gifts if SLOT.search(wording))
    return [name for name in names if any(fnmatchcase(name, it) for it in patterns)]
