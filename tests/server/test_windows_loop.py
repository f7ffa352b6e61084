"""The Windows loop's way of accepting: Python's own proactor loop, on a stand-in for Windows' completion ports."""

import asyncio
import errno
import runpy
import socket
import struct
import sys
import time
from asyncio.proactor_events import BaseProactorEventLoop
from functools import partial

import pytest


class Proactor:
    """Polls. As on Windows, accepting a connection that its client has reset is an error."""

    def __init__(self):
        self._pending = []

    def set_loop(self, loop):
        self._loop = loop

    def accept(self, listener):
        def accept():
            connection, address = listener.accept()
            if connection.getsockopt(socket.SOL_SOCKET, socket.SO_ERROR):
                connection.close()
                raise OSError(errno.EINVAL, "The specified network name is no longer available")
            connection.setblocking(False)
            return connection, address

        return self._begin(accept)

    def recv_into(self, connection, buffer):
        return self._begin(partial(connection.recv_into, buffer))

    def select(self, timeout):
        time.sleep(0.001)
        for future, attempt in self._pending:
            try:
                if not future.done():
                    future.set_result(attempt())
            except BlockingIOError:
                pass
            except OSError as error:
                future.set_exception(error)
        return []

    def close(self):
        pass

    def _stop_serving(self, listener):
        pass

    def _begin(self, attempt):
        self._pending.append((self._loop.create_future(), attempt))
        return self._pending[-1][0]


class ProactorLoop(BaseProactorEventLoop):
    def _process_events(self, events):
        pass


@pytest.fixture
def new_event_loop(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "win32")
        monkeypatch.setattr(asyncio, "IocpProactor", Proactor, raising=False)
        monkeypatch.setattr(asyncio, "ProactorEventLoop", ProactorLoop, raising=False)
        return runpy.run_module("spellclock_server.windows_loop")["new_event_loop"]


async def serves_after_a_reset():
    accepted = []

    def accept(reader, writer):
        accepted.append(writer.get_extra_info("peername"))
        writer.close()

    with socket.create_server(("127.0.0.1", 0)) as listener:
        with socket.create_connection(listener.getsockname()) as rude:
            rude.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
        with socket.create_connection(listener.getsockname()) as polite:
            async with await asyncio.start_server(accept, sock=listener):
                while not accepted and listener.fileno() != -1:  # noqa: ASYNC110 - a closed socket has no event.
                    await asyncio.sleep(0.001)
            return accepted == [polite.getsockname()]


@pytest.mark.skipif(sys.platform != "linux", reason="The stand-in relies on how Linux reports a reset.")
def test_a_client_that_resets_does_not_stop_the_server_accepting(new_event_loop):
    for factory, survives in ((lambda: ProactorLoop(Proactor()), False), (new_event_loop, True)):
        with asyncio.Runner(loop_factory=factory) as runner:
            assert runner.run(serves_after_a_reset()) == survives
