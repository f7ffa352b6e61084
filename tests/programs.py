"""Programs that some tests need, and that pip does not install."""

import os
import shutil

import pytest


def lacking(message):
    """Skip the test, except in CI, where nothing may go untested."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(message)


def daemon(name, package):
    """Its path. Debian keeps daemons off a user's PATH."""
    if path := shutil.which(name) or shutil.which(f"/usr/sbin/{name}"):
        return path
    return lacking(f"{name} was not found. Install it (on Debian: apt-get install {package}).")
