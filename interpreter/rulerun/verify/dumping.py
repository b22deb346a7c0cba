"""`rulerun dump`: a game's machine program, at some stage on its way to a back end."""

from collections.abc import Collection, Sequence

from rulerun.backends.python import python_source
from rulerun.backends.wat import wat_source
from rulerun.bots.hook import FOR_SEARCH
from rulerun.diagnostics.errors import SetupError
from rulerun.diagnostics.phrases import one_line, quoted, suggestion
from rulerun.engine.rules import Rules
from rulerun.ir.nodes import Module
from rulerun.ir.passes import IN_ORDER, Pass, optimised
from rulerun.ir.printer import Printer
from rulerun.lower.build import Build
from rulerun.sampler.hook import FOR_SAMPLING
from rulerun.verify import trials
from rulerun.verify.glossary import glossary_of

STAGES = ("lowered", *IN_ORDER, "optimised", "python", "wasm")
BUILDS = {
    "stepping": Build(),
    "playouts": Build(playouts=True),
    "events": Build(events=True),
    "trace": Build(events=True, trace=True),
    "test": trials.BUILD,
    "sampling": FOR_SAMPLING,
    "search": FOR_SEARCH,
}


def dump(
    rules: Rules,
    stage: str = "optimised",
    build: str = "stepping",
    *,
    without: Collection[str] = (),
    functions: Sequence[str] = (),
    only_own: bool = False,
) -> str:
    """Raises `SetupError` if the game has nothing like this to show.

    `without` are passes to leave out. `only_own` adds the game's own to any `functions`.
    """
    if stage in without:
        raise SetupError(f"there is no stage {quoted(stage)} when that pass is left out")
    if stage == "wasm" and BUILDS[build].events:
        raise SetupError(f"the build {quoted(build)} has events, so it runs only as Python")
    passes = frozenset(each for each in IN_ORDER if each not in without)
    machine = rules.machine(BUILDS[build])
    chosen = _chosen(machine.module, functions, only_own)
    # What is asked for is kept, even if it is written into all its callers.
    module = _at_stage(
        machine.module, machine.entries | chosen, passes, stage, BUILDS[build].is_busy
    )
    shown = chosen or set(module.functions)
    if stage == "python":
        return python_source(module, shown)
    if stage == "wasm":
        return f"{wat_source(module, machine.entries, shown)}\n"
    printer = Printer(module, glossary_of(machine, rules.notation))
    text = printer.functions(shown)
    if functions:
        return text
    return f"# {one_line(str(rules))}\n\n{text}\n{printer.legend()}"


def _chosen(lowered: Module, names: Sequence[str], only_own: bool) -> set[str]:
    for name in names:
        if name not in lowered.functions:
            advice = suggestion(name, lowered.functions)
            raise SetupError(f"this build has no function called {quoted(name)}{advice}")
    if only_own:
        return {*names, *(name for name, each in lowered.functions.items() if not each.is_routine)}
    return set(names)


def _at_stage(
    lowered: Module, entries: frozenset[str], passes: frozenset[Pass], stage: str, unrolls: bool
) -> Module:
    if stage == "lowered":
        return lowered
    after: dict[str, Module] = {}
    last = optimised(lowered, entries, passes, after.__setitem__, unrolls)
    return after.get(stage, last)
