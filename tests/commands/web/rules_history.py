from tests.commands.web.roles import GM, MEMBERS_READ, Rule

RULES = [
    Rule("GET /past", MEMBERS_READ),
    Rule("GET /replay", MEMBERS_READ, "/replay?step=13"),
    Rule("GET /compare", MEMBERS_READ),
    Rule("GET /audit", GM),
    Rule("GET /verify", GM),
    Rule("POST /verify", GM),
    Rule("GET /api/replay", MEMBERS_READ),
    Rule("GET /api/diff", MEMBERS_READ, "/api/diff?from=1"),
    Rule("GET /api/audit", GM),
]
