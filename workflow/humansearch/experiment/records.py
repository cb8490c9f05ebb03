"""The one database of a folder's experiments. It holds no IP address."""

import hashlib
import json
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from humansearch.errors import StudyError
from humansearch.experiment.folder import SEED, SETTINGS, Folder

VERSION = 1
SCHEMA = f"""
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS designs (experiment TEXT PRIMARY KEY, design TEXT NOT NULL);
CREATE TABLE IF NOT EXISTS people (
    person INTEGER PRIMARY KEY, experiment TEXT NOT NULL, family TEXT NOT NULL, cell TEXT NOT NULL,
    recruitment_id TEXT NOT NULL COLLATE NOCASE, study_id TEXT NOT NULL, session_id TEXT NOT NULL,
    code TEXT NOT NULL, automated INTEGER NOT NULL, simulated INTEGER NOT NULL,
    progress TEXT NOT NULL, actions INTEGER NOT NULL,
    joined REAL NOT NULL, last_seen REAL NOT NULL, finished REAL,
    UNIQUE (recruitment_id, family, simulated));
CREATE TABLE IF NOT EXISTS tokens (token TEXT PRIMARY KEY, person INTEGER NOT NULL);
CREATE TABLE IF NOT EXISTS steps (
    person INTEGER, step INTEGER, plan TEXT NOT NULL, PRIMARY KEY (person, step));
CREATE TABLE IF NOT EXISTS actions (
    person INTEGER, number INTEGER, step INTEGER NOT NULL, action TEXT NOT NULL, answer TEXT NOT
    NULL,
    option INTEGER, reward INTEGER, milliseconds REAL, focus_losses INTEGER NOT NULL, at REAL NOT
    NULL,
    PRIMARY KEY (person, number));
CREATE TABLE IF NOT EXISTS gaps (
    person INTEGER, number INTEGER, seconds REAL NOT NULL, PRIMARY KEY (person, number));
PRAGMA user_version = {VERSION};
COMMIT;
"""


class Records:
    """Without a `path`, they are kept in memory only."""

    def __init__(self, path: Path | None) -> None:
        if path and not path.exists():  # it holds recruitment ids
            path.touch(0o600)
        self._lock = threading.Lock()
        self._link = sqlite3.connect(
            path or ":memory:", 30, isolation_level=None, check_same_thread=False
        )
        self._link.row_factory = sqlite3.Row
        try:
            (version,) = self._link.execute("PRAGMA user_version").fetchone()
        except sqlite3.DatabaseError as error:
            raise StudyError(
                f"{path} cannot be opened ({error}). Restore it from a backup."
            ) from None
        if version > VERSION:
            raise StudyError(
                f"{path} was made by a later release of humansearch. Upgrade to read it."
            )
        # Readers then never wait for players, and a commit survives a power cut.
        self._link.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;")
        if not version:
            self._link.executescript(SCHEMA)

    @contextmanager
    def transaction(self, writing: bool = True) -> Iterator[sqlite3.Connection]:
        """All of it is stored, or none. One that is not `writing` sees a single moment."""
        with self._lock, self._link:
            self._link.execute("BEGIN IMMEDIATE" if writing else "BEGIN")
            yield self._link

    def close(self) -> None:
        self._link.close()

    def check(self, folder: Folder) -> None:
        """An experiment that somebody has joined must stay as it was."""
        with self.transaction(writing=False) as link:
            stored = dict(link.execute("SELECT experiment, design FROM designs").fetchall())
        for name, text in stored.items():
            then = json.loads(text)
            now = json.loads(design_of(folder, name)) if name in folder.settings.experiments else {}
            if changed := [key for key in then if now.get(key) != then[key]]:
                if changed == ["seed"]:
                    remedy = f"Restore {SEED}"
                elif now:
                    value = json.dumps(then[changed[0]])
                    remedy = f"Set {name}.{changed[0]} back to {value} in {SETTINGS}"
                else:
                    remedy = f"Put it back in {SETTINGS}"
                raise StudyError(
                    f"People have joined {name}, and its design has changed since. {remedy}. "
                    "For a new design, add an experiment of another name."
                )


def design_of(folder: Folder, name: str) -> str:
    return json.dumps(folder.settings.experiments[name].design | {"seed": hashed(str(folder.seed))})


def hashed(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()
