from commands.service.imports import *  # noqa: F403
