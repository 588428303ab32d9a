from commands.service.approvals import *  # noqa: F403
