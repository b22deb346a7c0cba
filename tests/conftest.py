import gc
import sys
from types import SimpleNamespace

import pytest
from hypothesis import HealthCheck, settings

from rulerun.cli import progress
from rulerun.diagnostics import limits

_QUICK_EFFORT = limits.QUICK_EFFORT

pytest.register_assert_rewrite("support")

# Seeded, so that a failure in CI is a failure at home. For a long, random run:
# pytest --hypothesis-profile=long
common = {"deadline": None, "database": None, "suppress_health_check": list(HealthCheck)}
settings.register_profile("quick", max_examples=10, derandomize=True, **common)
settings.register_profile("long", max_examples=400, **common)
settings.load_profile("quick")


def pytest_collection_finish():
    # Compiling makes many objects and little garbage, so the collector's usual pace wastes time.
    gc.freeze()
    gc.set_threshold(100_000)


def pytest_runtest_logfinish():
    # What outlives a test is mostly cached games, which later collections need not go through.
    gc.collect()
    gc.freeze()


def pytest_sessionfinish():
    # Looking for garbage on the way out takes so long that a worker would be interrupted.
    gc.freeze()


def pytest_configure(config):
    from support.outside import MissingPeers

    sys.meta_path.append(MissingPeers())
    config.addinivalue_line("markers", "long: does much more when RULERUN_LONG=1 is set")


@pytest.fixture(autouse=True)
def _no_time_passes(monkeypatch):
    """Or what a command writes to a log would depend on how busy the machine is."""
    monkeypatch.setattr(progress, "time", SimpleNamespace(monotonic=lambda: 0))


@pytest.fixture(autouse=True, scope="session")
def _brief_trainings(tmp_path_factory):
    """Workers share a cache of their own. Tests of how well bots play ask for more effort."""
    folder = tmp_path_factory.getbasetemp()
    with pytest.MonkeyPatch.context() as patch:
        shared = folder.parent if folder.name.startswith("popen-") else folder
        patch.setenv("XDG_CACHE_HOME", str(shared / "cache"))
        patch.setattr(limits, "QUICK_EFFORT", 0)
        yield


@pytest.fixture
def some_effort(monkeypatch):
    """Enough for a game of a move or two."""
    monkeypatch.setattr(limits, "QUICK_EFFORT", 2)


@pytest.fixture
def real_effort(monkeypatch):
    monkeypatch.setattr(limits, "QUICK_EFFORT", _QUICK_EFFORT)


@pytest.fixture
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
