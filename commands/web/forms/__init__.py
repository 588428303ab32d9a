"""Forms, made from the same decisions as the command line's commands."""

from commands.web.forms.control import Control
from commands.web.forms.controls import controls_for
from commands.web.forms.posted import fields_from

__all__ = ["Control", "controls_for", "fields_from"]
