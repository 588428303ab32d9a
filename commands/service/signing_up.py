from commands.service.imported_requests import *  # noqa: F403


def SigningUp(service, importer):  # type: ignore  # noqa
    return RequestImport(service.actor, importer)  # noqa: F405
