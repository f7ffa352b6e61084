"""The data folder: private to its user, and held by one server at a time."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path

from filelock import FileLock, Timeout
from platformdirs import user_data_path

from .errors import FatalError
from .seats import new_token

HOST_TOKEN, DEMO_SECRET = SECRETS = ("host-token", "demo-secret")
"""The names of their files."""

_SQLITE_URL = "sqlite:///"
_POSTGRES_URLS = ("postgresql://", "postgres://")


def default_folder() -> Path:
    return user_data_path("spellclock", appauthor=False)


def database_in(folder: Path) -> Path:
    return folder / "spellclock.db"


def database_at(url: str | None, folder: Path, flag: str = "--db") -> Path | str:
    """A SQLite file, or a PostgreSQL URL."""
    if url is None:
        return database_in(folder)
    if url.startswith(_POSTGRES_URLS):
        return url
    path = url.removeprefix(_SQLITE_URL)
    if path in (url, "", ":memory:"):
        # The URL is not repeated, since it may hold a password.
        raise FatalError(f"{flag} takes sqlite:///relative/path.db, sqlite:////absolute/path.db or postgresql://...")
    return Path(path)


@contextmanager
def held(folder: Path, database: Path | str, advice: str = "Stop it, or choose another with {flag}.") -> Iterator[None]:
    """Make the folder if need be. With SQLite, keep other servers out of it and of the database."""
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        if not any(folder.iterdir()):
            folder.chmod(0o700)  # A folder with other things in it is not ours to close; our files are private anyway.
    except OSError as error:
        raise FatalError(f"Cannot use {folder} as the data folder: {error.strerror}.") from None
    if not isinstance(database, Path):
        yield
        return
    with (
        _locked(folder / "server.lock", f"the data folder {folder}", advice.format(flag="--data")),
        database_held(database, advice.format(flag="--db")),
    ):
        yield


def lock_of(database: Path) -> Path:
    return database.with_name(f"{database.name}.lock")


def database_held(database: Path, advice: str) -> AbstractContextManager[None]:
    return _locked(lock_of(database), f"the database {database}", advice)


def kept_secret(path: Path) -> str:
    """The random text in this file, made on first use."""
    try:
        with FileLock(path.with_name("secrets.lock"), mode=0o600):  # Processes on PostgreSQL may share a folder.
            path.touch(mode=0o600)
            if not (secret := path.read_text(encoding="utf-8-sig").strip()):
                secret = new_token()
                path.write_text(f"{secret}\n", encoding="utf-8")
    except (OSError, UnicodeError) as error:
        raise FatalError(f"Cannot use {path}: {error}.") from None
    return secret


@contextmanager
def _locked(path: Path, what: str, advice: str) -> Iterator[None]:
    lock = FileLock(path, mode=0o600)
    try:
        lock.acquire(blocking=False)
    except Timeout:
        raise FatalError(f"Another Spellclock server is using {what}. {advice}") from None
    except OSError as error:
        raise FatalError(f"Cannot use {what}: {error.strerror}.") from None
    try:
        yield
    finally:
        lock.release()
