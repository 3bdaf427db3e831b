"""The bot's handle on the fork server, a process that has the engine loaded and copies itself.

The one in `multiprocessing` would hold the token, and run the main script again in each copy.
"""

import atexit
import os
import signal
import socket
import subprocess
import sys
from contextlib import suppress

from regretless_bot.settings import PREFIX


class ForkServer:
    def __init__(self) -> None:
        self._running: tuple[subprocess.Popen[bytes], socket.socket] | None = None
        atexit.register(self._stop)

    def start(self) -> socket.socket:
        """Returns at once, while the server loads. One that has died is replaced."""
        if self._running is None or self._running[0].poll() is not None:
            self._stop()
            ours, theirs = socket.socketpair()
            inherited = {k: v for k, v in os.environ.items() if not k.upper().startswith(PREFIX)}
            with theirs:
                process = subprocess.Popen(
                    [sys.executable, "-P", "-m", "regretless_bot.runtime.worker"],
                    stdin=theirs.fileno(),
                    stdout=subprocess.DEVNULL,
                    env=inherited | {"PYTHONPATH": os.pathsep.join(sys.path)},
                    process_group=0,  # It and its workers end together, and miss a Ctrl-C.
                )
            self._running = process, ours
        return self._running[1]

    def fork(self) -> socket.socket:
        """A connection to a new worker."""
        control = self.start()
        ours, theirs = socket.socketpair()
        with theirs, suppress(ConnectionError):  # Then it reads as closed, like any dead worker's.
            socket.send_fds(control, [b"."], [theirs.fileno()])
        return ours

    def _stop(self) -> None:
        if self._running:
            (process, control), self._running = self._running, None
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(process.pid, signal.SIGKILL)
            process.wait()
            control.close()


FORK_SERVER = ForkServer()
"""One serves every bot in this process."""
