"""The ways out of the store: a log file, a story and a recap."""

import zlib
from collections.abc import AsyncIterator

from spellclock_protocol.codec import JSON
from spellclock_protocol.log import LOG_VERSION, Closing, Glimpse, Header, PicturePiece
from spellclock_protocol.state import Records

from ..jsonl import Progress, unreported
from ..projection.visibility import visible_part
from ..replay.choice import mark_named, marks_within
from ..replay.event_filter import EventFilter
from ..replay.line_digest import LineDigest
from ..replay.recap import Format, Notes
from ..threads import in_thread
from .maps_in_use import MapsInUse
from .past import Past

_GZIP_FRAMING = 16 + zlib.MAX_WBITS


def log_file(past: Past, gzipped: bool, progress: Progress = unreported) -> AsyncIterator[bytes]:
    pieces = _commits(past, progress) if past.viewer.role == "gm" else glimpse_lines(past, progress, closed=True)
    return _gzip(past.table, pieces) if gzipped else pieces


async def gm_header(past: Past) -> Header:
    state, cursor = await past.moment(past.after)
    return Header(
        spellclock_log=LOG_VERSION,
        holds="commits",
        state=state,
        after=past.after,
        cursor=cursor,
        seats=tuple(past.seats),
        marks=marks_within(past.marks, past.after, past.last),
    )


async def story(past: Past, rounds: str | None, creature: str | None) -> AsyncIterator[bytes]:
    """The told events, one a line. Nothing is given until there is one, so that a slip can still be refused."""
    view, pages = await past.watch()
    event_filter = await in_thread(past.table, EventFilter, view, rounds, creature)

    def lines(page: list[Glimpse]) -> bytes:
        return b"".join(JSON.encode(event) + b"\n" for glimpse in page for event in event_filter.select(glimpse))

    async for page in pages:
        if told := await in_thread(past.table, lines, page):
            yield told
    event_filter.finish()


async def recap(past: Past, form: Format, part: str | None) -> AsyncIterator[bytes]:
    view, pages = await past.watch()
    notes = await in_thread(past.table, Notes, view, past.viewer, mark_named(part, past.marks) if part else None)

    def note(page: list[Glimpse]) -> None:
        for glimpse in page:
            notes.add(glimpse)

    async for page in pages:
        await in_thread(past.table, note, page)
    yield (await in_thread(past.table, form.recap, notes)).encode()


async def moment(past: Past) -> AsyncIterator[bytes]:
    yield await in_thread(past.table, JSON.encode, await past.last_moment())


async def seen_map(past: Past, id: str) -> AsyncIterator[bytes]:
    """One map at the last moment, or null if the viewer could not see it then."""
    plain, _ = await past.moment(past.last)
    maps = Records({"maps": plain["maps"]}).maps
    yield JSON.encode(visible_part("maps", maps.get(id), past.viewer.viewer()))


async def _commits(past: Past, progress: Progress) -> AsyncIterator[bytes]:
    digests, header = LineDigest(), await gm_header(past)
    maps, sent = MapsInUse(header), set[str]()
    yield await in_thread(past.table, digests.lines, [header])
    async for piece in _pictures(past, maps.opening, sent):
        yield digests.lines([piece])
    async for page in past.commits(progress):
        # Ahead of the commits that show them, so that a log read only in part has its pictures too.
        async for piece in _pictures(past, maps.pictures(page), sent):
            yield digests.lines([piece])
        yield await in_thread(past.table, digests.lines, page)
    yield digests.lines([Closing(end=past.last)])


async def glimpse_lines(past: Past, progress: Progress = unreported, closed: bool = False) -> AsyncIterator[bytes]:
    """Views and told events, even for a GM. A file is `closed`; a stream to a viewer ends with its last glimpse."""
    digests, records = LineDigest(), 0
    view, pages = await past.watch(progress)
    yield await in_thread(past.table, digests.lines, [Header(spellclock_log=LOG_VERSION, holds="glimpses", state=view)])
    async for page in pages:
        if page:
            records += len(page)
            yield await in_thread(past.table, digests.lines, page)
    if closed:
        yield digests.lines([Closing(end=records)])


async def _pictures(past: Past, digests: list[str], sent: set[str]) -> AsyncIterator[PicturePiece]:
    """A deleted one has no pieces."""
    for digest in digests:
        if digest in sent:
            continue
        sent.add(digest)
        pieces = past.store.picture_pieces(past.table, digest)
        data = await anext(pieces, None)
        while data is not None:
            following = await anext(pieces, None)
            yield PicturePiece(picture=digest, data=data, more=following is not None)
            data = following


async def _gzip(table: str, pieces: AsyncIterator[bytes]) -> AsyncIterator[bytes]:
    packer = zlib.compressobj(wbits=_GZIP_FRAMING)
    async for piece in pieces:
        if packed := await in_thread(table, packer.compress, piece):
            yield packed
    yield packer.flush()
