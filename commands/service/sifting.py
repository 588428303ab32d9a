from commands.service.good_rows import *  # noqa: F403
