"""Files to import, built in place or read from files/."""

import base64
import json
from pathlib import Path

import pytest

from spellclock_protocol.refusal import Refusal
from spellclock_server.importers.job import ImportOptions, try_out
from spellclock_server.importers.reading import read_file

FILES = Path(__file__).with_name("files")
PNG = b"\x89PNG\r\n\x1a\n" + bytes(range(256)) * 2500  # A picture by its first bytes, and of several pieces.


def as_bytes(file):
    if isinstance(file, Path):
        return file.read_bytes()
    return file if isinstance(file, bytes) else (file if isinstance(file, str) else json.dumps(file)).encode()


def report(file, system=None, name="", **options):
    return json.loads(json.dumps(try_out(read_file(as_bytes(file), name), ImportOptions(**options), system)))


def creature(file, system=None):
    (only,) = report(file, system)["creatures"]
    return only


def refusal(file, name=""):
    with pytest.raises(Refusal) as refused:
        report(file, name=name)
    return refused.value


def holds(whole, **part):
    assert {field: whole.get(field) for field in part} == part


def spots(*points):
    return [{"x": x, "y": y} for x, y in points]


def cellar(picture=PNG, **changes):
    """A map of 8 by 6 squares whose corner is at (3, 2): an L of wall, a pillar, a shut door and an open one."""
    return {
        "format": 0.3,
        "resolution": {"map_origin": {"x": 3, "y": 2}, "map_size": {"x": 8, "y": 6}, "pixels_per_grid": 70},
        "line_of_sight": [spots((3, 2), (7, 2), (7, 2), (7, 4))],
        "objects_line_of_sight": [spots((4.25, 5), (4.75, 5))],
        "portals": [
            {"bounds": spots((7, 4), (7, 5)), "closed": True},
            {"bounds": spots((7, 6), (7, 7)), "closed": False},
        ],
        "lights": [{"range": 3}],
        "image": base64.b64encode(picture).decode(),
    } | changes
