"""The commands that a file's actions become, and those that it adds to."""

from functools import lru_cache
from typing import Any

from pydantic import create_model

from ledger.campaign import Campaign
from ledger.engine.decision import Decision
from ledger.engine.in_force import Rules
from ledger.engine.play import Play
from ledger.homebrew.files.loaded import load
from ledger.homebrew.files.older import marked_action, marked_book
from ledger.homebrew.language import Scene, decision_for, terms
from ledger.homebrew.language.claims import judged, unplayed
from ledger.homebrew.language.interpreter import DataAction
from ledger.homebrew.language.jobs import base_for


@lru_cache(maxsize=1024)
def command(name: str, text: str, action: str, shipped: str | None = None) -> type[DataAction]:
    """`shipped` is today's version of the file, if it is a game's and differs."""
    file = load(text)
    definition, book = file.actions[action], file.book
    if shipped:
        newer = load(shipped)
        definition, book = marked_action(action, file, newer), marked_book(file, newer)
    parent: Any = base_for(definition, book) if definition.by == "character" else DataAction

    class Homebrew(parent):  # type: ignore[misc]
        def scene(self, play: Play) -> Scene:
            play.draw_on(play.settings.homebrew.get(name))
            scene: Scene = super().scene(play)
            return scene

    return decision_for(action, definition, Homebrew, book)


@lru_cache(maxsize=256)
def extended(name: str, text: str, action: str, base: type[Decision]) -> type[Decision]:
    """Its needs and costs come before the action's own, and its effects after. They apply to each
    character whom the action names as WHO, or else to the party."""
    file, parent = load(text), base
    addition = file.extend[action]

    def scenes_of(decision: Decision, play: Play) -> list[Scene]:
        who = getattr(decision, "who", None)
        crew = play.crew([who] if isinstance(who, str) else who) if who else [play.campaign.party]
        return [Scene(play, decision, it, file.book) for it in crew]

    class Extended(parent):  # type: ignore[misc, valid-type]
        def claims(self, campaign: Campaign, rules: Rules[Play]) -> set[str]:
            usual: set[str] = super().claims(campaign, rules)
            found = set()
            for scene in scenes_of(self, unplayed(self, campaign, rules)):
                terms.open_scene(scene, addition)
                found |= judged(self, scene, addition, usual)
            return found

        def decide(self, play: Play) -> str:
            play.draw_on(play.settings.homebrew.get(name))
            scenes = scenes_of(self, play)
            for scene in scenes:
                terms.open_scene(scene, addition)
                terms.require(scene, addition, action)
                terms.pay(scene, addition, usual=0)
                scene.work.refuse_if_spent()
            summary: str = super().decide(play)
            rolls = play.rolls_so_far()
            for scene in scenes:
                if roll := next((it for it in rolls if it.who == scene.who.id), rolls and rolls[0]):
                    scene.band, scene.total = roll.band, roll.total or 0
                    scene.faces = roll.faces
                with play.aside(scene.who):
                    scene.apply(addition.effects, scene.inside(name, scene.who.id))
            return summary

    own = terms.fields_for(addition, base, file.book.coins)
    if "new" in own and getattr(base, "says_new", "") == "new":
        # The file's own `new` keeps its meaning.
        flag = base.model_fields["new"]
        own["new_work"], Extended.says_new = (flag.annotation, flag), "new_work"
    kind: type[Decision] = create_model(
        base.__name__, __base__=Extended, __doc__=base.__doc__, **own
    )
    return kind
