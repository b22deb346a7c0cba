"""Any game with decisions, for PettingZoo and OpenSpiel.

`pettingzoo.make` and `openspiel.make` are public. Each module needs the extra of its name, and is
imported when it is first used. Whatever a seat observes has come through `views.sight`.
"""

from importlib import import_module
from types import ModuleType


def __getattr__(name: str) -> ModuleType:
    if name in ("openspiel", "pettingzoo"):
        return import_module(f"{__name__}.{name}")
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
