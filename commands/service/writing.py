"""Previewing and recording entries."""

from commands.service.base import UseCases


class Writing(UseCases):
    pass
