"""Starting a project, from a template or from its own figures."""

from typing import TYPE_CHECKING, Literal

from pydantic import Field

from ledger.decisions import projects
from ledger.engine import effects
from ledger.engine.fields import Key, Name, Positive
from ledger.engine.play import Play
from ledger.errors import BadInput
from ledger.games.repaircrew import memory
from ledger.games.repaircrew.sheet import Attribute, pairing
from ledger.games.repaircrew.templates import TEMPLATES
from ledger.messages.parts import field

if TYPE_CHECKING:
    TemplateName = str
else:
    TemplateName = Literal[tuple(TEMPLATES)]


class AddOngoingProject(projects.AddProject):
    """Add an Ongoing Project, of any size or from a template.

    Anyone may contribute, unless it has an owner.
    """

    example = '"Scout drone" --template drone --reward "Scout drone"'

    target: Positive | None = Field(  # type: ignore[assignment]
        None, description="The Project Points that finish it."
    )
    template: TemplateName | None = Field(
        None, description="Gives a size and a check. In fours, they take 2, 4, 8 and 16 points."
    )
    attribute: Attribute | None = Field(None, description="The attribute that it usually takes.")
    skill: Key | None = Field(None, description="The skill that it usually takes.")
    reward: Name | None = Field(None, description="What it delivers, to its owner or the party.")

    def decide(self, play: Play) -> str:
        points, attribute, skill = TEMPLATES.get(self.template or "", (None, None, None))
        if not (target := self.target or points):
            raise BadInput(
                "How big is it?",
                f"Give {field('target', 'N')}, or {field('template')}.",
                code="target-needed",
            )
        attribute, skill = self.attribute or attribute, self.skill or skill
        project = self.start(play, target)
        effects.remember(play, project, memory.ATTRIBUTE, attribute)
        effects.remember(play, project, memory.SKILL, skill)
        effects.remember(play, project, memory.REWARD, self.reward)
        pair = pairing(attribute, skill)
        return f"New project: {project}" + (f" ({pair})" if pair else "")
