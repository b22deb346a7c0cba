"""rulerun: an interpreter for card games written as YAML rule books.

The names in `__all__` are the public API, and the submodules are private. Each name is imported
when it is first used, so that the command line starts quickly.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rulerun import adapters as adapters
    from rulerun.adapters import batch
    from rulerun.api.game import Game, load
    from rulerun.api.records import Record, load_record, save_record
    from rulerun.api.state import State
    from rulerun.balance.report import Report
    from rulerun.balance.study import report
    from rulerun.bots.seats import bot_move
    from rulerun.diagnostics.errors import (
        BotError,
        ClusterError,
        DefinitionError,
        IllegalMove,
        PolicyError,
        RecordError,
        RuleError,
        RulerunError,
        SampleError,
        SetupError,
        UnknownName,
    )
    from rulerun.diagnostics.report import Diagnostic
    from rulerun.engine.moves import Move
    from rulerun.engine.notation import Card
    from rulerun.simulation.runs import Interrupted, simulate
    from rulerun.simulation.summary import Summary
    from rulerun.verify.checking import check_definition

__all__ = [
    "BotError",
    "Card",
    "ClusterError",
    "DefinitionError",
    "Diagnostic",
    "Game",
    "IllegalMove",
    "Interrupted",
    "Move",
    "PolicyError",
    "Record",
    "RecordError",
    "Report",
    "RuleError",
    "RulerunError",
    "SampleError",
    "SetupError",
    "State",
    "Summary",
    "UnknownName",
    "adapters",
    "batch",
    "bot_move",
    "check_definition",
    "load",
    "load_record",
    "report",
    "save_record",
    "simulate",
]

_HOMES = {
    "Card": "engine.notation",
    "Diagnostic": "diagnostics.report",
    "Game": "api.game",
    "Interrupted": "simulation.runs",
    "Move": "engine.moves",
    "Record": "api.records",
    "Report": "balance.report",
    "State": "api.state",
    "Summary": "simulation.summary",
    "batch": "adapters",
    "bot_move": "bots.seats",
    "check_definition": "verify.checking",
    "load": "api.game",
    "load_record": "api.records",
    "report": "balance.study",
    "save_record": "api.records",
    "simulate": "simulation.runs",
}
"""The rest are errors."""

import_module("rulerun.former_names").install()


def __getattr__(name: str) -> object:
    if name == "adapters":
        return import_module("rulerun.adapters")
    if name not in __all__:
        raise AttributeError(f"module 'rulerun' has no attribute {name!r}")
    home = import_module(f"rulerun.{_HOMES.get(name, 'diagnostics.errors')}")
    globals()[name] = found = getattr(home, name)
    return found


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
