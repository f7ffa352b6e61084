"""Sends a file to a table on a running server."""

import io

import aiohttp

from spellclock_protocol.client import Client
from spellclock_protocol.client.link import Link
from spellclock_protocol.refusal import Refusal
from spellclock_protocol.values import Plain

from ..errors import FatalError
from .job import ImportOptions


async def send(link: str, data: bytes, name: str, options: ImportOptions, preview: bool) -> Plain:
    query = [("name", name), *(("only", only) for only in options.only)]
    query += [(switch, "true") for switch in ("party", "anew", "force") if getattr(options, switch)]
    try:
        async with Client(link) as client:  # A link does not name its table; the welcome does.
            table = client.table_id
        seat = Link.parse(link)
        url = f"http{seat.url.removeprefix('ws').removesuffix('ws')}api/tables/{table}/import{'/preview' * preview}"
        headers = {"Authorization": f"Bearer {seat.token}"}
        async with aiohttp.request("POST", url, params=query, data=io.BytesIO(data), headers=headers) as response:
            answer: Plain = await response.json()
    except (OSError, ValueError, aiohttp.ClientError) as error:
        raise FatalError(f"Cannot import into the table of --to: {error}") from None
    if not response.ok:
        raise Refusal(answer["code"], answer["message"])
    return answer
