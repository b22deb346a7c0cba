"""Programs and packages that some tests need, and that not every machine has."""

import os
import shutil

import pytest


def program(what, *names):
    """CI installs each, so there none may be missing."""
    path = next(filter(None, map(shutil.which, names)), None)
    if path is None:
        is_required = os.environ.get("RULERUN_REQUIRE_ALL") == "1"
        (pytest.fail if is_required else pytest.skip)(f"no {what} is on the PATH")
    return path
