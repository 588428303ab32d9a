import json

from tests.commands.web.roles import GM, MEMBERS_READ, MEMBERS_WRITE, OWNER_WRITES, TAKES_BACK, Rule


def typed(row, column):
    return {"edits": json.dumps([{"row": row, "column": column, "typed": "+1"}])}


RULES = [
    Rule("GET /grid", MEMBERS_READ),
    Rule("GET /grid", MEMBERS_READ, "/grid?of=standings&find=z"),
    Rule("GET /grid", MEMBERS_READ, "/grid?of=projects"),
    Rule("POST /grid", OWNER_WRITES, body=typed("Mara", "stat:gold")),
    Rule("POST /grid", GM, body=typed("Mara", "budget:actions")),
    Rule("POST /grid/add", MEMBERS_WRITE, body={"name": "Pia"}),
    Rule("POST /grid/undo", TAKES_BACK | {"gm": 409}, "/grid/undo?entry=9"),
]
