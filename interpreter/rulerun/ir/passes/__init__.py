"""Makes a machine program faster. No pass changes a result, a failure or the layout of memory."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Literal

from rulerun.ir.nodes import Function, Module
from rulerun.ir.passes.folding import folded
from rulerun.ir.passes.inlining import Inliner
from rulerun.ir.passes.pruning import pruned
from rulerun.ir.trees import Body, callees

Pass = Literal["inlining", "folding", "pruning"]
IN_ORDER: tuple[Pass, ...] = ("inlining", "folding", "pruning")
ALL_PASSES = frozenset(IN_ORDER)


def optimised(
    module: Module,
    entries: frozenset[str],
    passes: frozenset[Pass] = ALL_PASSES,
    after: Callable[[Pass, Module], None] | None = None,
    unrolls: bool = True,
) -> Module:
    """A copy with only the functions that `entries` need, and those as `passes` leave them.

    `after` is called with each pass that ran, in order, and the program as that pass left it.
    With `unrolls`, folding writes short loops out, which is slower to compile and faster to run.
    """
    module = replace(module, names=module.names.copy())
    optimiser = _Optimiser(module, passes, unrolls)
    result = _needed(module, entries, optimiser.finished)
    if after:
        for each in sorted(passes, key=IN_ORDER.index):
            after(each, _needed(module, entries, partial(optimiser.left_by, each)))
    return result


def _needed(module: Module, entries: frozenset[str], find: Callable[[str], Function]) -> Module:
    kept: dict[str, Function] = {}
    waiting = sorted(entries)
    while waiting:
        if (name := waiting.pop()) not in kept:
            kept[name] = find(name)
            waiting += callees(kept[name].body)
    return replace(
        module, functions={name: kept[name] for name in module.functions if name in kept}
    )


class _Optimiser:
    """A function goes through every pass before any of its callers, which take it in finished."""

    def __init__(self, module: Module, passes: frozenset[Pass], unrolls: bool) -> None:
        self._functions = module.functions
        self._finished: dict[str, Function] = {}
        self._passes: dict[Pass, Callable[[Body], Body]] = {
            "inlining": Inliner(module, self.finished).inlined,
            "folding": lambda body: folded(body, module.tables, unrolls),
            "pruning": pruned,
        }
        self._left: dict[Pass, dict[str, Function]] = {p: {} for p in IN_ORDER if p in passes}

    def finished(self, name: str) -> Function:
        if name not in self._finished:
            function = self._functions[name]
            for each, left in self._left.items():
                function = left[name] = replace(function, body=self._passes[each](function.body))
            self._finished[name] = function
        return self._finished[name]

    def left_by(self, last: Pass, name: str) -> Function:
        self.finished(name)
        return self._left[last][name]
