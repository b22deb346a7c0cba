"""Plays one game on two definitions at once, and notes each way in which they part."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from itertools import zip_longest
from typing import Literal

from rulerun.diagnostics.phrases import listed, quoted
from rulerun.engine.legal import FEW, LegalMoves, notable, same_as, written_so
from rulerun.engine.moves import Move
from rulerun.engine.stepper import OUTCOMES
from rulerun.runtime.events import Status
from rulerun.verify.diff.runs import Action, Record, Run, Script
from rulerun.verify.diff.seeing import Check, Contrast, Eyes, cards_named, contrast
from rulerun.verify.diff.shuffles import Shuffles
from rulerun.verify.diff.sides import STEPS, Side

Kind = Literal["settings", "turn", "moves", "result", "sight", "wording"]
KINDS: tuple[Kind, ...] = ("settings", "turn", "moves", "result", "sight", "wording")
Chooser = Callable[[Run, Sequence[Move]], Move]
"""Picks one of the moves that both sides allow. The run is the subject's."""

_CLOSE_LOOK = 4
"""What it costs to work out one seat's knowledge on both sides, in steps of play."""


@dataclass(frozen=True)
class Parting:
    """One difference, in one game."""

    kind: Kind
    message: str
    """The subject is "now", and the other is what was."""
    script: Script
    """The game up to the difference."""
    checks: tuple[Check, ...]
    steps: int
    faults: tuple[str, ...]
    """The codes of the rules that have failed."""

    @property
    def length(self) -> tuple[int, int, int]:
        script = self.script
        return len(script.actions), self.steps, script.setting.players


@dataclass
class Game:
    script: Script
    record: Record
    """The subject's."""
    partings: dict[Kind, Parting] = field(default_factory=dict)
    """The first of each kind."""
    work: int = 0

    @property
    def differs(self) -> bool:
        return any(kind != "wording" for kind in self.partings)


def play(
    subject: Side, other: Side, script: Script, choose: Chooser | None = None, most: int = STEPS
) -> Game:
    """Follows the script, and then `choose`, for as long as both can and at most `most` actions."""
    return _Lockstep(subject, other, script).play(choose, most)


class _Lockstep:
    def __init__(self, subject: Side, other: Side, script: Script) -> None:
        self.shuffles = Shuffles(script.seed + script.number)
        self.ours = Run(subject, script, self.shuffles, 0)
        self.theirs = Run(other, script, self.shuffles, 1)
        self.eyes = Eyes(self.ours), Eyes(self.theirs)
        self.game = Game(script, self.ours.record)
        self.actions: list[Action] = []

    def play(self, choose: Chooser | None, most: int) -> Game:
        game, script = self.game, self.game.script
        while (shared := self._compare()) and len(self.actions) < most:
            self.shuffles.next_stretch()
            action: Action | None = None
            if len(self.actions) < len(script.actions):
                action = script.actions[len(self.actions)]
            if isinstance(action, int):
                self.ours.act(action)
                self.theirs.act(action)
            else:
                move = written_so(shared[0], action) if action else None
                if action is None and choose:
                    move = choose(self.ours, shared[0])
                if move is None:
                    break
                action = move.text
                self.ours.act(move)
                self.theirs.act(shared[1][shared[0].index(move)])
            self.actions.append(action)
        game.script = replace(script, actions=tuple(self.actions))
        game.work += sum(run.driver.field("steps") for run in (self.ours, self.theirs)) // 2
        game.work += len(game.record.events) // 20 + 5
        game.work += STEPS * self._faults().count("too-much-work")
        return game

    def _note(self, kind: Kind, found: Contrast | None) -> None:
        if found and kind not in self.game.partings:
            script = replace(self.game.script, actions=tuple(self.actions))
            steps = len(self.ours.record.events)
            parting = Parting(kind, found.message, script, found.checks, steps, self._faults())
            self.game.partings[kind] = parting

    def _faults(self) -> tuple[str, ...]:
        return tuple(run.failure.code for run in (self.ours, self.theirs) if run.failure)

    def _compare(self) -> tuple[Sequence[Move], Sequence[Move]] | None:
        """The moves that both allow, as each side has them. None if the game cannot go on."""
        ours, theirs = self.ours, self.theirs
        if _is_broken(ours) or _is_broken(theirs):
            self._note("result", _breakdown(ours, theirs))
            return None
        self._look()
        if ours.seat != theirs.seat:
            check: Check = {"outcome": "finished"} if ours.seat is None else {"to_move": ours.seat}
            message = f"now {_turn(ours, 'is')}, where {_turn(theirs, 'was')}"
            self._note("turn", Contrast(message, (check,)))
            return None
        if ours.seat is None:
            self._note("result", _result(ours, theirs))
            return None
        self.game.work += min(len(ours.legal), FEW) // 30
        if ours.legal == theirs.legal:
            return ours.legal, theirs.legal
        here, there = _compared(ours.legal, theirs.legal), _compared(theirs.legal, ours.legal)
        gained = [move.text for key, move in here.items() if key not in there]
        lost = [move.text for key, move in there.items() if key not in here]
        if gained or lost:
            self._note("moves", _moves(ours, gained, lost))
        both = [key for key in here if key in there]
        return ([here[key] for key in both], [there[key] for key in both]) if both else None

    def _look(self) -> None:
        partings, (ours, theirs) = self.game.partings, self.eyes
        if "sight" in partings:
            return
        is_alike = ours.digest() == theirs.digest()
        here, there = ([], []) if ours.spoken == theirs.spoken else (ours.speech(), theirs.speech())
        if not is_alike or cards_named(here) != cards_named(there):
            self.game.work += (_CLOSE_LOOK + len(ours.events) // 15) * len(ours.sights)
            self._note("sight", contrast(ours, theirs))
        for now, was in zip_longest(map(str, here), map(str, there)):
            if now != was and not partings:
                now, was = (quoted(each) if each else "nothing" for each in (now, was))
                self._note("wording", Contrast(f"the game now says {now}, and said {was}"))


def _compared(legal: Sequence[Move], other: Sequence[Move]) -> dict[object, Move]:
    """By their meaning. Of counted moves, those that are notable on either side."""
    moves = [*notable(legal)]
    if isinstance(legal, LegalMoves):
        moves += filter(None, (same_as(legal, move) for move in notable(other)))
    return {_meaning(move): move for move in moves}


def _meaning(move: Move) -> object:
    """The same for the same text, in whatever order a pack puts a group of cards."""
    name, *words = move.text.split()
    return move.text if all(len(c) < 2 for c in move.choices) else (name, *sorted(words))


def _turn(run: Run, verb: str) -> str:
    return f"the game {verb} over" if run.seat is None else f"seat {run.seat} {verb} to move"


def _moves(run: Run, gained: list[str], lost: list[str]) -> Contrast:
    ways = ("now", gained), ("no longer", lost)
    parts = [f"may {w} make {listed(map(quoted, texts), 'and', 5)}" for w, texts in ways if texts]
    checks: list[Check] = [{"allowed": text} for text in gained[:1]]
    checks += [{"refused": text} for text in lost[:1]]
    if len(run.legal) <= FEW:
        checks.append({"legal": ", ".join(move.text for move in run.legal)})
    return Contrast(f"seat {run.seat} {', and '.join(parts)}", tuple(checks))


def _result(ours: Run, theirs: Run) -> Contrast | None:
    players = ours.rules.setup.players
    here, there = (run.driver.judged("scores", players) for run in (ours, theirs))
    name = "scores"
    if here == there:
        marks = (run.driver.judged("winners", players) for run in (ours, theirs))
        here, there = ([seat for seat, won in enumerate(each) if won] for each in marks)
        name = "winners"
    if here == there:
        return None
    noun = "scores" if name == "scores" else "winning seats"
    return Contrast(f"the {noun} are now {here}, and were {there}", ({name: here},))


def _is_broken(run: Run) -> bool:
    return run.failure is not None or run.status in (Status.ENDLESS, Status.TRUNCATED)


def _breakdown(ours: Run, theirs: Run) -> Contrast | None:
    """At least one of the games has failed, or does not end."""
    if _is_broken(ours) and _is_broken(theirs) and bool(ours.failure) == bool(theirs.failure):
        return None
    # Two ways to write one loop may count its steps differently.
    is_cut = any(run.status is Status.TRUNCATED for run in (ours, theirs))
    if is_cut and min(run.driver.field("steps") for run in (ours, theirs)) > STEPS // 4:
        return None
    checks: tuple[Check, ...] = ({"to_move": ours.seat},)
    if ours.failure:
        checks = ()
    elif ours.seat is None:
        checks = ({"outcome": OUTCOMES[ours.status]},)
    return Contrast(f"now {_state(ours, True)}, where {_state(theirs, False)}", checks)


def _state(run: Run, is_now: bool) -> str:
    if run.failure:
        verb = "fails" if is_now else "failed"
        return f"a rule {verb} (line {run.failure.line}: {run.failure.message})"
    if _is_broken(run):
        return "the game never ends" if is_now else "the game never ended"
    return _turn(run, "is" if is_now else "was")
