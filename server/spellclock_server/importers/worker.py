"""Reads a file in a process of its own. In a thread, a large map would hold the interpreter, and every table."""

import asyncio
import sys
from pathlib import Path

from msgspec import json

from spellclock_protocol.api import Failure
from spellclock_protocol.refusal import Refusal

from .parsed import Parsed

UPLOAD, PICTURE = "upload", "picture"
"""The files in the folder that a reading uses."""
MAX_SECONDS = 60
_REFUSED = 3


async def read_apart(folder: Path, name: str) -> Parsed:
    """What the folder's upload holds. A picture is left beside it."""
    pipe = asyncio.subprocess.PIPE
    # -P keeps the working folder, and so any stray module in it, off the path.
    process = await asyncio.create_subprocess_exec(sys.executable, "-Pm", __name__, folder, stdin=pipe, stdout=pipe)
    try:
        async with asyncio.timeout(MAX_SECONDS):
            output, _ = await process.communicate(json.encode(name))
    except TimeoutError:
        raise Refusal("limit", f"Reading a file may take {MAX_SECONDS} seconds at most. Split it.") from None
    finally:
        if process.returncode is None:
            process.kill()
            await process.wait()
    if process.returncode == _REFUSED:
        failure = json.decode(output, type=Failure)
        raise Refusal(failure.code, failure.message)
    if process.returncode:
        raise RuntimeError(f"The reader of imports exited with {process.returncode}.")
    return json.decode(output, type=Parsed)


def _main(folder: Path) -> int:
    from .reading import read_file

    try:
        parsed = read_file((folder / UPLOAD).read_bytes(), json.decode(sys.stdin.buffer.read()))
    except Refusal as refusal:
        sys.stdout.buffer.write(json.encode(Failure(code=refusal.code, message=refusal.message)))
        return _REFUSED
    (folder / PICTURE).write_bytes(parsed.picture)
    parsed.picture = b""
    sys.stdout.buffer.write(json.encode(parsed))
    return 0


if __name__ == "__main__":
    sys.exit(_main(Path(sys.argv[1])))
