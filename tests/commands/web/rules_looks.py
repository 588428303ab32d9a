from tests.commands.web.roles import GM_KNOWS, MEMBERS_READ, Rule

RULES = [
    Rule("GET /calendar", MEMBERS_READ),
    Rule("GET /faction", GM_KNOWS, "/faction?name=Z"),
]
