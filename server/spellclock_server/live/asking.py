"""Giving a command, and waiting for its result."""

import asyncio
from collections.abc import Callable

from spellclock_protocol.frames import Ack, Error
from spellclock_protocol.refusal import Refusal
from spellclock_protocol.values import Plain

from ..committer import Submission
from .broadcaster import Sender


class _Caller:
    def __init__(self) -> None:
        self.answer: asyncio.Future[Ack | Error] = asyncio.get_running_loop().create_future()

    def send(self, frame: Ack | Error) -> None:
        if not self.answer.cancelled():
            self.answer.set_result(frame)


async def carry_out(submit: Callable[[Submission, Sender], None], submission: Submission) -> Plain | None:
    caller = _Caller()
    submit(submission, caller)
    answer = await caller.answer
    if isinstance(answer, Error):
        raise Refusal(answer.code, answer.message)
    return answer.result
