from tests.commands.web.roles import ANYONE, GM, MEMBERS_READ, Rule, only

RULES = [
    Rule("GET /manifest.webmanifest", ANYONE),
    Rule("GET /icon-{size}.png", ANYONE, "/icon-192.png"),
    Rule("GET /downloads", MEMBERS_READ),
    Rule("GET /export", MEMBERS_READ, "/export?form=csv"),
    Rule("GET /export", GM, "/export?form=page&gm=true"),
    Rule("GET /export", GM, "/export?form=archive"),
    Rule("GET /backups", GM),
    Rule("POST /backups", GM),
    Rule("POST /backups/upload", only(gm=422)),
    Rule("GET /backups/restore", only(gm=404), "/backups/restore?backup=none"),
    Rule("POST /backups/restore", only(gm=404)),
]
