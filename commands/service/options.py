from commands.service.write_options import *  # noqa: F403
