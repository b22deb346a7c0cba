"""Judges all the mutants of a definition on this machine's cores, and sums them up."""

import shlex
import threading
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass, field
from functools import partial
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from rulerun.diagnostics import limits
from rulerun.diagnostics.errors import DefinitionError
from rulerun.simulation.cores import Cores
from rulerun.simulation.parts import Part, Work
from rulerun.verify.mutation.judging import Fate, Judge, Terms, Verdict
from rulerun.verify.mutation.mutants import Mutant
from rulerun.verify.testing import run_tests


@dataclass(frozen=True)
class Survivor:
    mutant: Mutant
    scenario: str | None
    """One entry for `scenarios`, not indented."""


@dataclass(frozen=True)
class Score:
    """Of the mutants that check."""

    tried: int
    caught: int
    survivors: list[Survivor]
    unreached: list[Mutant]
    """No game ran the text that they change, so it is not known whether they change play."""

    @property
    def changed_play(self) -> int:
        return self.caught + len(self.survivors)

    @property
    def percent(self) -> float:
        return 100 * self.caught / self.changed_play if self.changed_play else 100.0


def refuse_unless_passing(judge: Judge, progress: Callable[[str], object] = lambda _: None) -> None:
    """A test that fails already would catch every mutant."""
    terms = judge.terms
    if judge.definition.is_library:
        raise DefinitionError(f"{terms.path} is a rule library, which has no tests; name a game")
    with TemporaryDirectory() as records:
        folder = Path(records)
        tested = run_tests(terms.path, terms.games, terms.seed, limits.STEPS, folder, progress)
    faults = [each for case in tested.cases for each in case.diagnostics]
    for fault in (each for each in faults if each.severity == "error"):
        command = shlex.join(["rulerun", "test", str(terms.path), "--seed", str(terms.seed)])
        raise DefinitionError(
            f"{terms.path} fails its own tests, so they cannot judge mutants",
            f"  {fault.span}: {fault.message}",
            f"  to see all that fails: {command}",
        )


def score(
    judge: Judge, jobs: int | None, progress: Callable[[int], object] = lambda _: None
) -> Score:
    """`progress` is called now and then with the number of mutants done."""
    by_fate: dict[Fate, list[Mutant]] = {}
    survivors, names = [], {each.name for each in judge.definition.scenarios}
    for mutant, verdict in zip(judge.mutants, _verdicts(judge, jobs, progress), strict=True):
        by_fate.setdefault(verdict.fate, []).append(mutant)
        if verdict.fate == "survived":
            text = verdict.scenario and f"{_new_name(mutant, names)}:\n{verdict.scenario}"
            survivors.append(Survivor(mutant, text))
    tried = len(judge.mutants) - len(by_fate.get("unsound", ()))
    return Score(tried, len(by_fate.get("caught", ())), survivors, by_fate.get("unreached", []))


def _new_name(mutant: Mutant, taken: set[str]) -> str:
    """No two are alike, so that all the scenarios can be pasted."""
    plain = f"the rule on line {mutant.span.line}"
    names = (f"{plain}, part {part}" if part > 1 else plain for part in count(1))
    taken.add(name := next(each for each in names if each not in taken))
    return name


def _verdicts(
    judge: Judge, jobs: int | None, progress: Callable[[int], object]
) -> Iterator[Verdict]:
    with closing(Cores(_Judging(judge.terms, [judge]), jobs)) as cores:
        for done, awaited in enumerate(cores.submit_each(len(judge.mutants))):
            yield from awaited(partial(progress, done))
            progress(done + 1)


@dataclass(frozen=True)
class _Judging(Work[list[Verdict]]):
    """Its numbers are those of mutants."""

    terms: Terms
    judges: list[Judge] = field(default_factory=list)
    """This process's one. A child makes its own."""

    def __reduce__(self) -> tuple[object, ...]:
        return _Judging, (self.terms,)

    @property
    def is_native(self) -> bool:
        return False

    def prepare(self) -> list[Verdict]:
        if not self.judges:
            self.judges.append(Judge(self.terms))
        return []

    def fill(self, part: Part[list[Verdict]], numbers: range, stop: threading.Event) -> None:
        (judge,) = self.judges
        part.found += [judge.verdict(judge.mutants[at]) for at in numbers]
