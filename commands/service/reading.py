"""Reading a campaign, as far as the actor may see it."""

from commands.service.base import UseCases


class Reading(UseCases):
    pass
