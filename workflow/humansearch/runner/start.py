"""Starts one job: `python -m humansearch.runner.start RULE MODULE`.

Its files and its settings are two lines of JSON on standard input, since an argument is limited to
128 KiB.

Importing the libraries takes longer than most jobs' work. So a run keeps one server, which imports
each step's module once and forks for each job. With no server at hand, as on a cluster's nodes, the
job runs here. This module imports as little as it can.
"""

import json
import os
import socket
import sys
from contextlib import suppress

from humansearch.runner.lifeline import end_with_snakemake

SERVER = "HUMANSEARCH_SERVER"
# What the server replies, in place of an exit status, if it cannot fork safely.
DECLINED = b"\xff"
SLOWER = "Each job will import its libraries afresh, which is slower: {}."


def main() -> None:
    end_with_snakemake()
    arguments = [*sys.argv[1:], *(line.decode() for line in sys.stdin.buffer)]
    if address := os.environ.get(SERVER):
        reason = _hand_over(arguments, address)
        # Only the first job of a run can make this file.
        with suppress(OSError):
            os.close(os.open(f"{address}.warned", os.O_CREAT | os.O_EXCL))
            print("Warning:", SLOWER.format(reason), file=sys.stderr)
    from humansearch.runner.job import run

    run(*arguments)


def _hand_over(arguments: list[str], address: str) -> str:
    """Exits as the job does. If the server cannot run it, returns why."""
    with socket.socket(socket.AF_UNIX) as server:
        if server.connect_ex(address):
            return "the fork server has stopped"
        socket.send_fds(server, [b"\0"], [sys.stdout.fileno(), sys.stderr.fileno()])
        server.sendall(json.dumps(arguments).encode() + b"\n")
        status = server.recv(1)
    if status == DECLINED:
        return "a library started a thread in the fork server, which a fork would lose"
    sys.exit(status[0] if status else "Error: the job was killed. It may have run out of memory.")


if __name__ == "__main__":
    main()
