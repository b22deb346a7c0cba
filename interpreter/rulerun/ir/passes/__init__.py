"""Makes a machine program faster. No pass changes a result, a failure or the layout of memory."""

from dataclasses import replace

from rulerun.ir.nodes import Function, Module
from rulerun.ir.passes.folding import folded
from rulerun.ir.passes.inlining import Inliner
from rulerun.ir.passes.pruning import pruned
from rulerun.ir.trees import callees


def optimised(module: Module, entries: frozenset[str]) -> Module:
    """A copy with only what `entries` need."""
    inliner = Inliner(module, lambda body: pruned(folded(body, module.tables)))
    kept: dict[str, Function] = {}
    waiting = list(entries)
    while waiting:
        if (name := waiting.pop()) not in kept:
            kept[name] = inliner.finished(name)
            waiting += callees(kept[name].body)
    return replace(
        module, functions={name: kept[name] for name in module.functions if name in kept}
    )
