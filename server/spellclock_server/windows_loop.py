"""The event loop on Windows.

The usual one closes the listening socket for good when a client resets its connection while it is being accepted:
https://github.com/python/cpython/issues/93821. The selector loop is no way out: it holds 512 sockets, and cannot start
a process.
"""

import asyncio
import socket
import sys
from typing import Any

assert sys.platform == "win32"

_PAUSE_SECONDS = 0.01


class _RetryingProactor(asyncio.IocpProactor):
    def accept(self, listener: socket.socket) -> asyncio.Future[Any]:
        return asyncio.create_task(self._accept_next(listener))

    async def _accept_next(self, listener: socket.socket) -> Any:
        while True:
            try:
                return await super().accept(listener)
            except OSError:
                if listener.fileno() == -1:  # The server is stopping.
                    raise
            await asyncio.sleep(_PAUSE_SECONDS)  # A lasting failure, such as a lack of sockets, must not spin.


def new_event_loop() -> asyncio.AbstractEventLoop:
    return asyncio.ProactorEventLoop(_RetryingProactor())
