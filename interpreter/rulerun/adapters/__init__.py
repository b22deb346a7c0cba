"""Any game with decisions, for PettingZoo and OpenSpiel, or in batches.

`pettingzoo.make` and `openspiel.make` are public. Each module needs the extra of its name, and is
imported when it is first used.
"""

from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rulerun.adapters.batches import Batch
    from rulerun.api.game import Game


def batch(game: "Game", size: int = 1024, seed: int | None = None) -> "Batch":
    """So many games, to be stepped together and observed as NumPy arrays.

    Raises `SetupError` for a game with no decisions, or a size that does not fit in memory.
    """
    from rulerun.adapters.batches import Batch

    return Batch(game, size, seed)


def __getattr__(name: str) -> ModuleType:
    if name in ("openspiel", "pettingzoo"):
        return import_module(f"{__name__}.{name}")
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
