"""A pool's worker: one thread, which runs trials until its connection closes.

It is sent its Settings and then trials, and answers each with an Outcome or an Error. The
connection also closes if the pool's process is killed, and a trial under way is then given up.
"""

from __future__ import annotations

import contextlib
import sys
from multiprocessing.connection import Connection

from c89.core.errors import Error
from c89.core.verify.packing import pack, unpack
from c89.core.verify.processes import Cancelled
from c89.core.verify.trial import run_trial


def serve(connection: Connection[bytes, bytes]) -> None:
    with contextlib.suppress(EOFError, ConnectionError, Cancelled):
        settings = unpack(connection.recv_bytes())
        while True:
            trial = unpack(connection.recv_bytes())
            try:
                connection.send_bytes(pack(run_trial(trial, settings, connection.fileno())))
            except Error as error:
                connection.send_bytes(pack(error))


if __name__ == "__main__":
    # Every child gets another standard input, so none keeps the connection open.
    serve(Connection(sys.stdin.fileno()))
