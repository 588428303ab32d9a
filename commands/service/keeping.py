"""Checking, copying and exporting a campaign."""

from commands.service.base import UseCases


class Keeping(UseCases):
    pass
