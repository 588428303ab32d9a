from commands.service.corrections import *  # noqa: F403
