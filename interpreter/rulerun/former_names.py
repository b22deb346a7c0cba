"""Lets old pickles load. They name classes and functions by modules that are gone."""

import sys
from collections.abc import Sequence
from functools import partial
from importlib import import_module
from importlib.machinery import ModuleSpec
from types import ModuleType

_PUBLIC = "rulerun"
_RESULTS, _SUMMARY = "rulerun.balance.results", "rulerun.simulation.summary"

FORMER_NAMES: dict[str, dict[str, str]] = {
    "rulerun.analysis": {},
    "rulerun.analysis.balance": {},
    "rulerun.analysis.balance.results": {
        "Difference": _RESULTS,
        "Estimate": _RESULTS,
        "Report": _PUBLIC,
        "Variant": _RESULTS,
    },
    "rulerun.analysis.balance.study": {"report": _PUBLIC},
    "rulerun.analysis.checking": {"check_definition": _PUBLIC},
    "rulerun.analysis.simulation": {"Interrupted": _PUBLIC, "simulate": _PUBLIC},
    "rulerun.analysis.summary": {"Bin": _SUMMARY, "Length": _SUMMARY, "Summary": _PUBLIC},
    "rulerun.engine.game": {"Game": _PUBLIC, "load": _PUBLIC},
    "rulerun.engine.reading": {"load_record": _PUBLIC},
    "rulerun.engine.records": {"Record": _PUBLIC, "save_record": _PUBLIC},
    "rulerun.engine.state": {"State": _PUBLIC, "replayed": "rulerun.api.state"},
}
"""By former module, and by name: the module that has it now. No real module may take these."""


class _Importer:
    """Makes a former module when one is asked for. Each of its names is imported when read."""

    def find_spec(
        self, name: str, _path: Sequence[str] | None, _target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name not in FORMER_NAMES:
            return None
        return ModuleSpec(name, self, is_package=True)  # type: ignore[arg-type]

    def create_module(self, _spec: ModuleSpec) -> None:
        """An ordinary module will do."""

    def exec_module(self, module: ModuleType) -> None:
        vars(module)["__getattr__"] = partial(_moved, module.__name__)


def _moved(module: str, name: str) -> object:
    if name not in FORMER_NAMES[module]:
        raise AttributeError(f"module {module!r} has no attribute {name!r}")
    return getattr(import_module(FORMER_NAMES[module][name]), name)


def install() -> None:
    """Last in line, so that it is asked only about modules that are not found."""
    sys.meta_path.append(_Importer())
