"""A copy of a data folder, which a server may be using."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from ..errors import FatalError
from ..folder import SECRETS, database_in
from ..jsonl import Progress
from ..store import Store


async def back_up(store: Store, folder: Path, target: Path, progress: Progress) -> None:
    """Make `target` a data folder that holds every table as it was at one instant."""
    with _data_folder(target, secrets_from=folder) as copy:
        await store.back_up(database_in(copy), progress)


@contextmanager
def _data_folder(target: Path, secrets_from: Path) -> Iterator[Path]:
    """A folder to fill, which becomes `target` only once it is whole."""
    try:
        target = target.resolve()
        if target.exists() and (not target.is_dir() or any(target.iterdir())):
            raise FatalError(f"{target} is there already. Name a new or empty folder.")
        target.parent.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(prefix=".backup-", dir=target.parent) as scratch:
            copy = Path(scratch, "data")
            copy.mkdir(mode=0o700)
            for secret in (secrets_from / name for name in SECRETS):
                if secret.exists():
                    shutil.copy(secret, copy)
            yield copy
            if target.exists():
                target.rmdir()
            copy.rename(target)
    except OSError as error:
        raise FatalError(f"Cannot write the backup {target}: {error.strerror}.") from None
