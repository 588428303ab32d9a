"""A campaign's home on either back end, with a way in behind the ledger's back."""

import json
import sqlite3
from contextlib import closing
from hashlib import sha256
from pathlib import Path

import pytest

# For a test that applies to one back end only.
on_sqlite = pytest.mark.parametrize("vacant", ["sqlite"], indirect=True)
on_postgres = pytest.mark.parametrize("vacant", ["postgres"], indirect=True)

OPENING = """
init "Long Haul" --game r10
character add Mara wounds=3
character add Odo
"""


def awards(count):
    return "adjust Mara xp=+1\n" * count


def hashed(topic, fields):
    """An entry's stored bytes, made as docs/storage.md describes them."""
    body = json.dumps(fields, separators=(",", ":"), ensure_ascii=False).encode()[1:]
    digest = sha256(f"{topic}\n".encode() + body).hexdigest()
    return digest, f'{{"hash":"{digest}",'.encode() + body


class Home:
    def row(self, number):
        query = "SELECT topic, state FROM stored_events WHERE originator_version = ?"
        [(topic, state)] = self.sql(query, number)
        return topic, bytes(state)

    def history(self):
        return self.sql("SELECT originator_version, topic, state FROM stored_events ORDER BY 1")

    def snapshots(self):
        query = "SELECT originator_version FROM stored_snapshots WHERE topic <> 'words.v1'"
        return [it for (it,) in self.sql(query)]

    def put(self, number, state, table="stored_events"):
        self.sql(f"UPDATE {table} SET state = ? WHERE originator_version = ?", state, number)

    def forge(self, number, edit=None, topic=None, rechain=False):
        """Changes an entry and gives it the right hash; with `rechain`, all later ones too."""
        digest = None
        for at, own_topic, state in self.history()[number - 1 : None if rechain else number]:
            fields = json.loads(state)
            del fields["hash"]
            if at > number:
                fields["previous"] = digest
            elif edit:
                edit(fields)
            new_topic = topic if topic and at == number else own_topic
            digest, state = hashed(new_topic, fields)
            update = "UPDATE stored_events SET topic = ?, state = ? WHERE originator_version = ?"
            self.sql(update, new_topic, state, at)


class FileHome(Home):
    def __init__(self):
        self.path = Path("long-haul.campaign").absolute()
        self.location = str(self.path)

    def sql(self, statement, *values):
        with closing(sqlite3.connect(self.path, isolation_level=None)) as connection:
            return connection.execute(statement, values).fetchall()

    def set_format(self, version):
        self.sql(f"PRAGMA user_version = {version}")


class ServerHome(Home):
    def __init__(self, server, database):
        self.server, self.database = server, database
        self.url = server.url(database)
        self.location = f"{self.url}#long-haul"

    def sql(self, statement, *values):
        return self.server.sql(self.database, statement.replace("?", "%s"), values or None)

    def set_format(self, version):
        self.sql("UPDATE campaigns SET format = ?", version)
