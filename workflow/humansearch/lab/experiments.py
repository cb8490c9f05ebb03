"""`experiment`: making, serving, watching and exporting a folder of browser experiments."""

import logging
import os
import warnings
from collections.abc import Iterator
from contextlib import closing, contextmanager
from importlib.util import find_spec
from pathlib import Path
from shlex import quote

import pandas as pd
from tqdm import trange

from humansearch.errors import StudyError, StudyWarning
from humansearch.experiment import players, tables
from humansearch.experiment.desk import Desk
from humansearch.experiment.export import Export
from humansearch.experiment.folder import CONSENT, SETTINGS, UNFINISHED, Folder, create
from humansearch.experiment.plans import cells
from humansearch.experiment.records import Records
from humansearch.lab.output import Output
from humansearch.seeds import generator
from humansearch.settings.section import suggestion

MOST_CONNECTIONS, MOST_PLAYERS = 900, 1000


def new(folder: Path) -> None:
    create(folder)
    print(
        f"Wrote {folder}. Complete {CONSENT}, and keep the experiments that you want in {SETTINGS}."
    )
    print(f"To try them: humansearch experiment serve {quote(str(folder))} --preview")


def serve(folder: Path, host: str, port: int, preview: bool) -> None:
    if not (find_spec("flask") and find_spec("waitress")):
        raise StudyError(
            "Serving needs Flask and Waitress. Install humansearch's extra `experiment`."
        )
    import waitress

    from humansearch.experiment.server import MOST_BYTES, create_app

    with _opened(folder, preview) as desk:
        if UNFINISHED in desk.folder.consent[0] and not preview:
            warnings.warn(
                f"Complete {folder / CONSENT} before you recruit anybody.",
                StudyWarning,
                stacklevel=1,
            )
        limits = {"connection_limit": MOST_CONNECTIONS, "max_request_body_size": 4 * MOST_BYTES}
        try:
            server = waitress.create_server(
                create_app(desk, preview), host=host, port=port, asyncore_use_poll=True, **limits
            )
        except (OSError, ValueError) as error:
            reason = (
                os.strerror(error.errno) if isinstance(error, OSError) and error.errno else error
            )
            raise StudyError(
                f"Cannot listen at {host}:{port} ({reason}). Choose another --port or --host."
            ) from None
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # a short queue is no fault
        print(
            "A preview, which records nobody."
            if preview
            else f"Recording in {desk.folder.database}.",
            "Stop with Ctrl-C.",
        )
        for name in desk.folder.settings.experiments:
            print(
                f"{name}: http://{host}:{getattr(server, 'effective_port', port)}/{name}/",
                flush=True,
            )
        server.run()


def status(folder: Path) -> None:
    with _opened(folder) as desk:
        people, experiments = (
            tables.people_of(desk.folder, desk.records),
            desk.folder.settings.experiments,
        )
    groups = pd.MultiIndex.from_tuples(
        [(name, cell) for name, own in experiments.items() for cell in cells(own)],
        names=["experiment", "cell"],
    )
    real, scripted = people[people["simulated"] == 0], people[people["simulated"] == 1]
    columns = {state: real[real["state"] == state] for state in tables.STATES}
    columns |= {"automated": real[real["automated"]], "scripted": scripted}
    counts = {
        name: own.groupby(groups.names).size().reindex(groups, fill_value=0)
        for name, own in columns.items()
    }
    print(pd.DataFrame(counts).rename_axis(["experiment", "condition"]).to_string())
    print(
        f"Idle: no action for {desk.folder.settings.idle_minutes:g} minutes. Automated: the "
        "browser said that a program drove it."
    )


def export(folder: Path, out: Path | None, simulated: bool) -> None:
    output = Output(out or folder / "export")
    with _opened(folder) as desk:
        made = Export.of(
            desk.folder, tables.snapshot(desk.folder, desk.records), output.folder, simulated
        )
    with output.held(made.files):
        output.publish(made.files)
    print(f"Wrote {output.folder}. Share only its folder `shareable`.", *made.notes, sep="\n")


def rehearse(folder: Path, count: int, names: list[str]) -> None:
    if not 1 <= count <= MOST_PLAYERS:
        raise StudyError(f"--players must be from 1 to {MOST_PLAYERS:,}.")
    with _opened(folder) as desk:
        known, before = (
            desk.folder.settings.experiments,
            len(tables.people_of(desk.folder, desk.records)),
        )
        for name in set(names) - set(known):
            raise StudyError(f"There is no experiment {name}. {suggestion(name, known)}")
        for name in names or known:
            for number in trange(count, desc=name, delay=2):
                rng = generator(desk.folder.seed, f"player of {name}", str(before + number))
                players.play(desk, name, players.Player(rng, desk.folder.texts))
    print(
        f"{count} scripted players finished each of {', '.join(names or known)}. They are marked "
        "as simulated."
    )


@contextmanager
def _opened(path: Path, preview: bool = False) -> Iterator[Desk]:
    folder = Folder.at(path)
    with closing(Records(None if preview else folder.database)) as records:
        records.check(folder)
        yield Desk(folder, records)
