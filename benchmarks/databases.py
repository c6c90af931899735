"""Run a query on a frame called `data`, in three real engines."""

import os
import shutil
import sqlite3
import subprocess
import tempfile
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import duckdb
import pandas as pd
import psycopg

_TYPES = {"f": "DOUBLE PRECISION", "i": "BIGINT", "b": "BOOLEAN", "M": "TIMESTAMP", "m": "INTERVAL"}


def in_duckdb(frame: pd.DataFrame, sql: str) -> pd.DataFrame:
    with duckdb.connect() as connection:
        connection.register("data", frame)
        return connection.execute(sql).df()


def in_sqlite(frame: pd.DataFrame, sql: str) -> pd.DataFrame:
    seconds = {
        name: cells.dt.total_seconds() for name, cells in frame.items() if cells.dtype.kind == "m"
    }
    with closing(sqlite3.connect(":memory:")) as connection:
        frame.assign(**seconds).to_sql("data", connection, index=False)
        return pd.read_sql(sql, connection)


def postgres_programs() -> Path | None:
    """Their folder, or None. Debian keeps them off the PATH."""
    found = shutil.which("initdb") or max(
        Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None
    )
    return Path(found).resolve().parent if found else None


@contextmanager
def postgres() -> Iterator[Callable[[pd.DataFrame, str], pd.DataFrame]]:
    """A server of our own, on a socket in a temporary folder. Gives a function like the others."""
    programs = postgres_programs()
    user = "nobody" if os.geteuid() == 0 else None  # It refuses to run as root.
    with tempfile.TemporaryDirectory() as folder:
        if user:
            shutil.chown(folder, user)

        def call(program: str, *arguments: str) -> None:
            command = [programs / program, "-D", f"{folder}/data", *arguments]
            subprocess.run(command, user=user, cwd=folder, check=True, stdout=subprocess.DEVNULL)

        def run(frame: pd.DataFrame, sql: str) -> pd.DataFrame:
            with psycopg.connect(host=folder, user="tester", dbname="postgres") as connection:
                names = ['"' + name.replace('"', '""') + '"' for name in frame]
                types = [_TYPES.get(kind.kind, "TEXT") for kind in frame.dtypes]
                columns = ", ".join(map(" ".join, zip(names, types, strict=True)))
                connection.execute(f"CREATE TEMPORARY TABLE data ({columns})")
                with connection.cursor().copy("COPY data FROM STDIN") as copy:
                    for row in frame.astype(object).where(frame.notna(), None).to_numpy():
                        copy.write_row(row)
                rows = connection.execute(sql)
                return pd.DataFrame(rows.fetchall(), columns=[c.name for c in rows.description])

        call(
            "initdb",
            "--username=tester",
            "--auth=trust",
            "--encoding=UTF8",
            "--locale=C.UTF-8",
            "--no-sync",
        )
        call(
            "pg_ctl",
            "--options",
            f"-k {folder} -c listen_addresses= -c jit=off",
            "--log",
            f"{folder}/log",
            "start",
        )
        try:
            yield run
        finally:
            call("pg_ctl", "--mode=immediate", "stop")
