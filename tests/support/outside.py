"""Programs and packages that some tests need, and that not every machine has."""

import os
import shutil

import pytest


def lacking(reason):
    """CI installs everything, so there nothing may be missing."""
    if os.environ.get("RULERUN_REQUIRE_ALL") == "1":
        pytest.fail(reason)
    pytest.skip(reason, allow_module_level=True)


def program(what, *names):
    return next(filter(None, map(shutil.which, names)), None) or lacking(
        f"no {what} is on the PATH"
    )


class MissingPeers:
    """Last on `sys.meta_path`, it skips a test or module that imports one that is not installed."""

    def find_spec(self, name, *_):
        if name in ("pyspiel", "open_spiel"):
            lacking("open-spiel is not installed; it has no wheel for some Pythons and machines")


def needs_openspiel():
    """For a test that imports it only in another process."""
    import pyspiel  # noqa: F401
