from commands.service.merges import *  # noqa: F403
