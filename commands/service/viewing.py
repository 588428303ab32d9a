from commands.service.views import *  # noqa: F403
