"""How the server is reached from outside: its public address, and its certificate."""

import ssl
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

from ..errors import FatalError


class Exposure(NamedTuple):
    public_url: str | None
    tls: ssl.SSLContext | None


def read_exposure(public_url: str | None, certificate: Path | None, key: Path | None) -> Exposure:
    if key and not certificate:
        raise FatalError("--tls-key needs --tls-cert.")
    return Exposure(
        None if public_url is None else _origin(public_url), _tls(certificate, key) if certificate else None
    )


def _origin(url: str) -> str:
    wrong = FatalError(f"--public-url takes an address with no path, such as https://table.example.org, not {url!r}.")
    try:
        parts = urlsplit(url.strip())
        plain = parts.hostname and parts.port != 0 and "@" not in parts.netloc and " " not in parts.netloc
    except ValueError:
        raise wrong from None
    if parts.scheme not in ("http", "https") or not plain or parts.path.strip("/") or parts.query or parts.fragment:
        raise wrong
    return f"{parts.scheme}://{parts.netloc}"


def _tls(certificate: Path, key: Path | None) -> ssl.SSLContext:
    files = [path.expanduser() for path in (certificate, key or certificate)]
    for path in files:
        if not path.is_file():
            raise FatalError(f"There is no file {path}.")
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    try:
        context.load_cert_chain(files[0], files[1], password="")
    except ssl.SSLError:
        raise FatalError(
            "--tls-cert and --tls-key take PEM files: a certificate, and its key with no password."
        ) from None
    except OSError as error:
        raise FatalError(f"Cannot read the certificate or its key: {error.strerror}.") from None
    return context
