"""A throwaway PostgreSQL server and a pooler, on loopback, with their own folder and ports."""

import os
import shutil
import socket
import subprocess
import tempfile
from contextlib import contextmanager
from itertools import count
from pathlib import Path

PASSWORD = "hunter2-Swordfish"


def find_programs():
    """The folder that holds initdb. Debian keeps it off the PATH."""
    found = [shutil.which("initdb"), *sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))]
    return next((Path(it).resolve().parent for it in found if it), None)


def find_pooler():
    return shutil.which("pgbouncer") or shutil.which("pgbouncer", path="/usr/sbin")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


class Server:
    def __init__(self, programs):
        self._programs = programs
        self._numbers = count(1)
        # PostgreSQL will not run as root, and nobody else may enter the folders that pytest makes.
        self.folder = Path(tempfile.mkdtemp(prefix="downtime-"))
        self._as = {}
        if os.getuid() == 0:
            import pwd

            nobody = pwd.getpwnam("nobody")
            self._as = {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}
            os.chown(self.folder, nobody.pw_uid, nobody.pw_gid)
        self.port = None
        self.running = False

    def __enter__(self):
        try:
            (self.folder / "password").write_text(PASSWORD)
            (self.folder / "password").chmod(0o644)
            login = ["-U", "owner", "-A", "scram-sha-256", "--pwfile", "password"]
            self._run("initdb", "-D", "data", "-E", "UTF8", "--no-locale", "--no-sync", *login)
            self.port = free_port()
            self.start()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_):
        if self.running:
            self.stop()
        shutil.rmtree(self.folder)

    def start(self, settings=""):
        options = f"-h 127.0.0.1 -p {self.port} -k '' -F {settings}"
        self._run("pg_ctl", "start", "-w", "-D", "data", "-l", "log", "-o", options)
        self.running = True

    def stop(self):
        """As a crash would: no connection is told, and nothing is tidied."""
        self._run("pg_ctl", "stop", "-w", "-D", "data", "-m", "immediate")
        self.running = False

    def url(self, database, user="owner", password=PASSWORD):
        return f"postgresql://{user}:{password}@127.0.0.1:{self.port}/{database}"

    def new_database(self, options=""):
        name = f"club{next(self._numbers)}"
        self.sql("postgres", f"CREATE DATABASE {name} {options}")
        return name

    def sql(self, database, statement, values=None, **login):
        import psycopg

        with psycopg.connect(self.url(database, **login), autocommit=True) as connection:
            cursor = connection.execute(statement, values)
            return cursor.fetchall() if cursor.description else []

    @contextmanager
    def pooled(self, database, *settings):
        """The URL of a PgBouncer in transaction mode, which takes its sessions in turn."""
        port = free_port()
        lines = [
            "[databases]",
            f"{database} = host=127.0.0.1 port={self.port}",
            "[pgbouncer]",
            "listen_addr = 127.0.0.1",
            f"listen_port = {port}",
            "unix_socket_dir =",
            "auth_type = scram-sha-256",
            "auth_file = users",
            "pool_mode = transaction",
            "server_round_robin = 1",
            "log_connections = 0",
            "log_disconnections = 0",
            *settings,
        ]
        for name, text in {"pool.ini": "\n".join(lines), "users": f'"owner" "{PASSWORD}"'}.items():
            (self.folder / name).write_text(f"{text}\n")
            (self.folder / name).chmod(0o644)
        with subprocess.Popen(
            [find_pooler(), "pool.ini"], cwd=self.folder, stderr=subprocess.PIPE, **self._as
        ) as pooler:
            try:
                assert any(b"process up" in line for line in pooler.stderr)
                yield self.url(database).replace(f":{self.port}/", f":{port}/")
            finally:
                pooler.kill()

    def _run(self, program, *args):
        done = subprocess.run(
            [self._programs / program, *args], cwd=self.folder, capture_output=True, **self._as
        )
        log = self.folder / "log"
        assert done.returncode == 0, (done.stderr, log.exists() and log.read_text())
