"""Works out what a definition's players and options settle before play."""

from collections.abc import Mapping

from rulerun.backends.python import PythonProgram
from rulerun.engine.definition import Definition
from rulerun.ir.nodes import Instance, Module
from rulerun.lower.fixed import evaluate
from rulerun.lower.settling import settled
from rulerun.model.setup import Setup
from rulerun.model.values import Value


def settle(definition: Definition, players: int | None, options: Mapping[str, object]) -> Setup:
    return settled(definition.program, players, options, _in_python)


def fixed_value(setup: Setup, value: Value) -> int:
    """Works out an expression that the checker found to be fixed."""
    return evaluate(setup, value, _in_python)


def _in_python(module: Module) -> Instance:
    return PythonProgram(module).instantiate()
