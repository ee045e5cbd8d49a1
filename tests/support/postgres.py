"""A PostgreSQL server of its own, on loopback and in a scratch folder."""

import os
import shutil
import socket
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Final

import psycopg

# Debian keeps the server's programs off PATH.
_FOLDERS: Final = [os.environ.get("PATH", ""), *map(str, Path("/usr/lib/postgresql").glob("*/bin"))]
PG_CTL: Final = shutil.which("pg_ctl", path=os.pathsep.join(_FOLDERS))
# It refuses to run as root.
_USER: Final = "postgres" if hasattr(os, "geteuid") and os.geteuid() == 0 else None


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as taken:
        return int(taken.getsockname()[1])


class Cluster:
    def __init__(self, folder: Path) -> None:
        self.folder, self.port, self._numbers = folder, free_port(), count()

    def control(self, *arguments: str) -> None:
        command = [str(PG_CTL), *arguments, "-D", "data", "-l", "log"]
        subprocess.run(command, cwd=self.folder, user=_USER, check=True, stdout=subprocess.DEVNULL)

    def start(self) -> None:
        # Without fsync, which only a failure of the machine would need.
        self.control("start", "-o", f"-F -h 127.0.0.1 -p {self.port} -k ''")

    def crash(self) -> None:
        self.control("stop", "-m", "immediate")

    def url(self, database: str) -> str:
        return f"postgresql://acta@127.0.0.1:{self.port}/{database}"

    def new_database(self) -> str:
        name = f"acta{next(self._numbers)}"
        with psycopg.connect(self.url("postgres"), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}".encode())
        return self.url(name)


@contextmanager
def running_postgres() -> Iterator[Cluster]:
    with TemporaryDirectory(prefix="acta-postgres-") as folder:
        if _USER:
            shutil.chown(folder, _USER)
        cluster = Cluster(Path(folder))
        cluster.control("initdb", "-o", "-U acta -A trust -E UTF8 --locale=C --no-sync")
        cluster.start()
        try:
            yield cluster
        finally:
            cluster.crash()
