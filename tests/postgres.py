"""A real PostgreSQL server of the tests' own, on loopback."""

import os
import secrets
import shutil
import socket
import subprocess
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest


class Postgres:
    def __init__(self, programs, folder):
        self._programs, self._folder = programs, folder
        # PostgreSQL will not run as root.
        self._user = "nobody" if os.geteuid() == 0 else None
        self.certificate = folder / "data/server.crt"
        self.password = secrets.token_hex(8)
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port = probe.getsockname()[1]

    def run(self, program, *arguments):
        environment = {"PGHOST": "127.0.0.1", "PGPORT": str(self.port), "PGUSER": "crux"}
        environment |= {"PGPASSWORD": self.password, "PGDATA": "data", "LC_ALL": "C"}
        subprocess.run(
            [self._programs / program, *arguments],
            cwd=self._folder,
            env=environment,
            user=self._user,
            check=True,
            stdout=subprocess.DEVNULL,
            timeout=120,
        )

    def start(self, durable, tls):
        if self._user:
            shutil.chown(self._folder, self._user)
        (self._folder / "password").write_text(self.password)
        (self._folder / "password").chmod(0o644)
        self.run("initdb", "-Ucrux", "-Ascram-sha-256", "--pwfile=password", "-EUTF8", "--no-sync")
        options = f"-h 127.0.0.1 -c unix_socket_directories= -c fsync={durable}"
        if tls:
            self_signed(self.certificate, self.certificate.with_suffix(".key"), self._user)
            only_tls = "hostssl all all 127.0.0.1/32 scram-sha-256"
            (self._folder / "data/pg_hba.conf").write_text(only_tls)
            options += " -c ssl=on"
        self.run("pg_ctl", "start", "--wait", "--log=log", "-o", options)

    def empty_database(self):
        """Emptying the one database is much quicker than making another."""
        sql = "SET client_min_messages=warning; DROP SCHEMA public CASCADE; CREATE SCHEMA public"
        self.run("psql", "-Xq", "-c", sql, "postgres")
        return f"postgresql+asyncpg://crux:{self.password}@127.0.0.1:{self.port}/postgres"


def self_signed(certificate, key, user=None):
    """A certificate for 127.0.0.1, and not for localhost."""
    command = "openssl req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:P-256 -subj /CN=crux"
    options = "-addext", "subjectAltName=IP:127.0.0.1", "-out", certificate, "-keyout", key
    subprocess.run([*command.split(), *options], user=user, check=True, capture_output=True)


@contextmanager
def running_postgres(durable=False, tls=False):
    pytest.importorskip("asyncpg", reason="the postgres extra is not installed")
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    initdb = shutil.which("initdb") or next(reversed(debian), None)
    if not initdb:
        pytest.skip("PostgreSQL's server is not installed (no initdb)")
    with TemporaryDirectory(prefix="cruxbot-postgres-") as folder:
        server = Postgres(Path(initdb).resolve().parent, Path(folder))
        server.start(durable, tls)
        try:
            yield server
        finally:
            server.run("pg_ctl", "stop", "--mode=immediate")
