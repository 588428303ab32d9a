from tests.commands.web.roles import MEMBERS_READ, Rule

RULES = [Rule("GET /schedules", MEMBERS_READ)]
