"""Bugs planted in the lowering and the passes: the generated games find each."""

import inspect
import textwrap

from reference.comparison import Disagreement
from reference.soak import compare_numbered
from rulerun.ir import attempts, builder
from rulerun.ir.passes import folding, pruning
from rulerun.lower import control, effects, families, legality, remembering
from rulerun.lower.builtins import lists
from support.long import some_of

BUGS = {
    "a check for none counts after its branch": (
        builder._Detour.__exit__,
        "code._solid.popitem()",
        "break",
    ),
    "a sieve stands for a loop that is left early": (
        attempts.can_fail,
        "Fail | Checked",
        "Checked",
    ),
    "let keeps a zone and not its cards": (
        control.Control.keep,
        "self.keep_word(bits, lasting)",
        "bits",
    ),
    "a duty is put to exempt choices too": (
        legality.Legality._keep_duty,
        'operate("xor", offer, exempt)',
        "offer",
    ),
    "a counted group may be larger than its bound": (
        families._groups,
        "select(lt(most, count), most, count)",
        "count",
    ),
    "highest takes the last of equals": (lists._highest, '"gt"', '"ge"'),
    "cards are dealt round from the dealer": (
        effects._deal,
        "code.variable(dealer(values))",
        "code.variable(add(dealer(values), -1))",
    ),
    "folding keeps a copy of a register that has changed": (
        folding._forget,
        " or (type(value) is Register and value.number in changed)",
        "",
    ),
    "pruning makes a choice of a branch the wrong way round": (
        pruning._branch,
        "select(condition, first, second)",
        "select(condition, second, first)",
    ),
    "a loop that is written out loses a pass": (
        folding._unrolled,
        "end.value - first.value",
        "end.value - first.value - 1",
    ),
    "a value that reads the state of play is kept for good": (
        remembering.Memory._read,
        "typed.VariableValue | typed.ZoneValue | typed.CardsIn",
        "typed.ZoneValue",
    ),
}
MOST_GAMES = 1_000
LIKELY = dict(zip(BUGS, (235, 5, 96, 97, 160, 71, 1, 1, 68, 0, 3), strict=True))
"""The first game that shows each. It is tried first to save time, and may go stale harmlessly."""


def plant(monkeypatch, function, old, new):
    function = inspect.unwrap(function)
    source = textwrap.dedent(inspect.getsource(function))
    assert source.count(old) == 1
    module = compile(source.replace(old, new), "planted", "exec")
    code = next(
        each
        for each in module.co_consts
        if inspect.iscode(each) and each.co_name == function.__name__
    )
    monkeypatch.setattr(function, "__code__", code)


def goes_wrong(number):
    try:
        compare_numbered(number)
    except (Disagreement, ValueError, IndexError, NameError, RuntimeError):
        # A miscompiled program may well read outside its memory, or shift by none.
        return True
    return False


@some_of("bug", BUGS, 4)
def test_a_planted_bug_is_found(bug, monkeypatch):
    with monkeypatch.context() as patches:
        plant(patches, *BUGS[bug])
        number = next(filter(goes_wrong, [LIKELY[bug], *range(MOST_GAMES)]), None)
    assert number is not None
    assert not goes_wrong(number)
