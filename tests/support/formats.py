"""Files of the formats that no release wrote, made from today's."""

import sqlite3
from contextlib import closing
from pathlib import Path

from sitewalk.store import migrations
from sitewalk.store.header import APPLICATION_ID


def turn_back(file, version):
    """Make the file anew with that format's own tables, and what they can hold of its rows."""
    newer = Path(file).rename(f"{file}.newer")
    with closing(sqlite3.connect(file)) as database:
        migrations.add_functions(database)
        for script in sorted(Path(migrations.__file__).parent.glob("*.sql"))[:version]:
            database.executescript(script.read_text())
        tables = database.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
        database.execute("ATTACH ? AS newer", (str(newer),))
        for (table,) in tables:
            names = ", ".join(
                row[1] for row in database.execute(f"PRAGMA main.table_info({table})")
            )
            database.execute(f"INSERT INTO main.{table} SELECT {names} FROM newer.{table}")
        database.executescript(
            f"PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {version}"
        )
    newer.unlink()
