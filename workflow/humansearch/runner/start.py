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

SERVER = "HUMANSEARCH_SERVER"
# What the server replies, in place of an exit status, if it cannot fork safely.
DECLINED = b"\xff"


def main() -> None:
    arguments = [*sys.argv[1:], *(line.decode() for line in sys.stdin.buffer)]
    with socket.socket(socket.AF_UNIX) as server:
        if SERVER in os.environ and server.connect_ex(os.environ[SERVER]) == 0:
            socket.send_fds(server, [b"\0"], [sys.stdout.fileno(), sys.stderr.fileno()])
            server.sendall(json.dumps(arguments).encode() + b"\n")
            if (status := server.recv(1)) != DECLINED:
                sys.exit(
                    status[0]
                    if status
                    else "Error: the job was killed. It may have run out of memory."
                )
    from humansearch.runner.job import run

    run(*arguments)


if __name__ == "__main__":
    main()
