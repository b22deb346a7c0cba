"""Finds, in play, legal moves and turns that depend on what their seat cannot see.

A random game is played again with something changed that one seat has had no sight of: cards that
change places in a shuffle, or another seat's secret move. The same moves follow. If that seat is
then offered other moves, or is asked in one game only, the two games are suspects. That much runs
natively. Only suspects are told to the seat, to make sure that it saw the same of both.

`State.sample` would not do: its worlds agree with who was asked and what was legal.
"""

import random
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import pairwise

from rulerun.diagnostics.errors import RuleError
from rulerun.diagnostics.report import Diagnostic
from rulerun.diagnostics.source import Span
from rulerun.engine.chance import Logged, Seeded
from rulerun.engine.driver import Driver
from rulerun.engine.legal import notable, same_as
from rulerun.engine.log import Entry, Origin, Shuffle
from rulerun.engine.moves import Move, picks_of
from rulerun.engine.random_seat import drawn_move
from rulerun.engine.rules import Rules
from rulerun.engine.stepper import Stepper
from rulerun.model.knowledge.decisions import Moves
from rulerun.model.sizes import MASK_BITS
from rulerun.model.types import CARD
from rulerun.runtime.events import Status
from rulerun.verify.leaks_told import Stop, Suspects, doubtful_decisions, seen, worded
from rulerun.verify.trials import work_done
from rulerun.views.sight import Sight

_EFFORT_A_GAME = 0.8
"""Moves played here for each random game of the test. Counting them keeps a run repeatable."""
_ENTRIES_A_MOVE = 200
"""Going through so many list entries, or taking so many steps, counts as a move."""
_LISTED_A_MOVE = 8
"""So does listing so many legal moves."""
_MOVES_A_GAME = 80
_TRIES_A_GAME = 12
_SHUFFLING, _TELLING, _COMPILING = 2, 10, 1000
"""In moves, the cost of a shuffle, of telling a seat one move, and of the build that tells."""


class _Changed(Logged):
    """A game's chance, with some cards in each other's places."""

    def __init__(self, log: Sequence[Entry], swapped: Mapping[int, int]) -> None:
        super().__init__()
        self.log = [
            Shuffle(tuple(swapped.get(c, c) for c in each.cards))
            if isinstance(each, Shuffle)
            else each
            for each in log
        ]

    def shuffle(self, driver: Driver) -> bool:
        """It is left open if other cards are to be shuffled than were."""
        entry = self.log[self.entries_read] if self.entries_read < len(self.log) else None
        present = driver.cards(driver.field("subject"))
        fits = isinstance(entry, Shuffle) and sorted(entry.cards) == sorted(present)
        return fits and super().shuffle(driver)


@dataclass(frozen=True)
class _Change:
    """What is different in the second game. It shows first at the stop `start`."""

    start: int
    pairs: tuple[tuple[int, int], ...] = ()
    move: Move | None = None
    """In place of the one that leads to that stop."""


class _Search:
    def __init__(self, rules: Rules, seed: int, effort: float, doubtful: set[Moves]) -> None:
        self.rules, self.seed, self.effort = rules, seed, effort
        self.driver, self.has_told = rules.new_driver("native", rules.build), False
        self.chooser = random.Random(seed)
        self.is_doubtful = [each.ask.moves in doubtful for each in rules.decisions]
        places, seats = rules.setup.places, range(rules.setup.players)
        sights = [Sight(rules, [seat]) for seat in seats]
        self.open = [[each.sees(p.zone, p.owner or 0) for p in places] for each in sights]

    def suspects(self) -> Iterator[tuple[Suspects, _Change]]:
        number = 0
        while self.effort > 0:
            game = self.played(number)
            number += 1
            likely = [at for at, stop in enumerate(game) if self.is_doubtful[stop.decision]]
            for attempt in range(_TRIES_A_GAME if game else 0):
                # Turns can leak anywhere, so one try in three may go to any stop.
                end = self.chooser.choice(likely if likely and attempt % 3 else range(len(game)))
                seat = game[end].seat
                change = self.change(game[: end + 1], seat)
                if (
                    self.effort > 0
                    and change
                    and (found := self.parting(game[: end + 1], change, seat))
                ):
                    yield found, change

    def stop(self, stepper: Stepper, chance: Sequence[Entry], move: Move | None) -> Stop | None:
        """Runs on to a decision, if there is one."""
        driver, steps = self.driver, self.driver.field("steps")
        self.effort -= 1
        found = None
        # The test proper reports faults. One in a changed game only ends that game.
        with suppress(RuleError):
            if stepper.to_decision() is Status.DECISION:
                self.effort -= work_done(driver) / _ENTRIES_A_MOVE
                stepper.offer()
                seat, decision = driver.field("subject"), driver.field("decision")
                legal = self.rules.menus[decision].legal(driver)
                found = Stop(move, tuple(chance), seat, decision, legal, driver.block())
        work = work_done(driver) + driver.field("steps") - steps
        self.effort -= work / _ENTRIES_A_MOVE + len(chance) * _SHUFFLING
        self.effort -= len(notable(found.legal)) / _LISTED_A_MOVE if found else 0
        return found

    def played(self, number: int) -> list[Stop]:
        chance = Seeded(Origin(self.seed, number, None, ()))
        stepper, move = Stepper(self.driver, chance), None
        stepper.begin()
        game: list[Stop] = []
        while len(game) < _MOVES_A_GAME and self.effort > 0:
            chance.entries = []
            if (stop := self.stop(stepper, chance.entries, move)) is None:
                break
            game.append(stop)
            decision = self.rules.decisions[self.driver.field("decision")]
            move = drawn_move(decision, stop.legal, lambda _, bound: self.chooser.randrange(bound))
            stepper.decide(move._row)
        return game

    def change(self, game: list[Stop], seat: int) -> _Change | None:
        """Something that this seat should not be able to notice, as far as a quick look tells."""
        shuffled = [at for at, stop in enumerate(game) if _shuffles(stop)]
        secrets = [at for at in range(1, len(game)) if self.is_secret(game[at - 1], game[at], seat)]
        if secrets and self.chooser.random() < 0.5:
            at = self.chooser.choice(secrets[-2 * self.rules.setup.players :])
            others = [each for each in notable(game[at - 1].legal) if each != game[at].move]
            return _Change(at, move=self.chooser.choice(others)) if others else None
        if not shuffled:
            return None
        start = self.chooser.choice(shuffled[-2:]) if self.chooser.random() < 0.2 else shuffled[-1]
        pairs = self.pairs(self.unseen(game, start, seat), game[-1])
        return _Change(start, pairs) if pairs else None

    def pairs(self, cards: list[int], stop: Stop) -> tuple[tuple[int, int], ...]:
        """Other seats' moves tend to stay legal if the cards of a pair are alike in some way."""
        setup = self.rules.setup
        faces = [setup.program.deck.faces[face] for face in setup.pack]
        suits, ranks = [each.suit for each in faces], [each.rank for each in faces]
        places, nothing = self.words(stop, "place"), [0] * len(faces)
        shared = self.chooser.choice((suits, ranks, places, nothing, nothing))
        self.chooser.shuffle(cards)
        cards.sort(key=shared.__getitem__)
        return tuple(zip(cards[::2], cards[1::2], strict=False))

    def is_secret(self, asked: Stop, after: Stop, seat: int) -> bool:
        assert after.move is not None
        decision = self.rules.decisions[asked.decision]
        rule = decision.moves[after.move._row[0]].rule
        is_hidden = rule.secret or any(each.secret for each in rule.choices)
        return asked.seat != seat and (is_hidden or decision.ask.seats is not None)

    def unseen(self, game: list[Stop], start: int, seat: int) -> list[int]:
        """The cards shuffled before a stop that no move since has named, nor this seat seen lie."""
        cards = set(_shuffles(game[start])[-1].cards)
        is_open = self.open[seat]
        for stop in game[start:]:
            place, words = self.words(stop, "place"), self.words(stop, "face_up")
            face_up = sum(word << MASK_BITS * at for at, word in enumerate(words))
            cards = {c for c in cards if not (is_open[place[c]] or face_up >> c & 1)}
        for asked, after in pairwise(game[start:]):
            assert after.move is not None
            shape = self.rules.decisions[asked.decision].moves[after.move._row[0]]
            for choice, picks in zip(shape.choices, picks_of(shape, after.move._row), strict=True):
                cards -= set(picks if choice.kind == CARD else ())
        return sorted(cards)

    def words(self, stop: Stop, name: str) -> Sequence[int]:
        """A field of the state."""
        field = self.driver.machine.layout.state[name]
        return memoryview(stop.block).cast("q")[field.start : field.start + field.size]

    def parting(self, game: list[Stop], change: _Change, seat: int) -> Suspects | None:
        """Both games, up to where they first differ in what this seat is asked."""
        swapped = dict(change.pairs) | {second: first for first, second in change.pairs}
        other = game[: change.start]
        if other:
            self.driver.load(other[-1].block)
        else:
            self.driver.call("reset")
        for real in game[change.start :]:
            chance = _Changed(real.chance, swapped)
            stepper, move = Stepper(self.driver, chance), real.move
            if move:
                move = change.move if change.move and len(other) == change.start else move
                if (move := same_as(other[-1].legal, move)) is None:
                    return None
                stepper.decide(move._row)
            stop = self.stop(stepper, chance.log, move)
            if stop is None or chance.entries_read < len(chance.log):
                return None
            other.append(stop)
            games = Suspects(seat, game[: len(other)], other, change.start, change.pairs)
            is_changed = stop.seat == seat and stop.legal != real.legal
            if stop.seat != real.seat or (is_changed and games.odd_move):
                return games if seat in (stop.seat, real.seat) else None
        return None

    def least(self, games: Suspects, change: _Change) -> Suspects:
        """With as few cards changed as halving finds."""
        half = len(change.pairs) // 2
        for pairs in (change.pairs[:half], change.pairs[half:]) if half else ():
            if fewer := self.parting(games.real, replace(change, pairs=pairs), games.seat):
                return self.least(fewer, replace(change, pairs=pairs))
        return games

    def is_leak(self, games: Suspects) -> bool:
        """Whether the seat has seen the same of both."""
        if sorted(self.words(games.real[-1], "place")) != sorted(
            self.words(games.other[-1], "place")
        ):
            return False  # All can count the cards of a zone.
        self.effort -= 0 if self.has_told else _COMPILING
        self.has_told, sight = True, Sight(self.rules, [games.seat])
        # A difference is likeliest just before the games part.
        for at in reversed(range(games.start, len(games.real))):
            self.effort -= _TELLING
            if seen(self.rules, sight, games.real, at) != seen(self.rules, sight, games.other, at):
                return False
        return True


def _shuffles(stop: Stop) -> list[Shuffle]:
    return [entry for entry in stop.chance if isinstance(entry, Shuffle)]


class Leaks:
    """The search of one definition, in one setting after another."""

    def __init__(self, warned: frozenset[Span]) -> None:
        """Nothing is said of what `check` has `warned` of."""
        self._warned = warned
        self._found: dict[Span, Diagnostic] = {}
        self._settled: set[tuple[Span, str]] = set()
        """The decisions and moves that are known to leak."""
        self._doubtful: set[Moves] | None = None
        self._effort = 0.0

    @property
    def found(self) -> list[Diagnostic]:
        return list(self._found.values())

    def search(self, rules: Rules, seed: int, games: int) -> None:
        """`games` is how many the test has played with these rules, and found no fault in."""
        if not rules.decisions:
            return
        if self._doubtful is None:
            self._doubtful = doubtful_decisions(rules.setup)
        search = _Search(rules, seed, self._effort + games * _EFFORT_A_GAME, self._doubtful)
        for suspects, change in search.suspects():
            odd = suspects.odd_move
            where = rules.decisions[suspects.real[-1].decision].ask.span, odd.name if odd else ""
            if where not in self._settled and search.is_leak(suspects):
                self._settled.add(where)
                fewer = search.least(suspects, change)
                leak = worded(rules, fewer if search.is_leak(fewer) else suspects, self._warned)
                if leak:
                    self._found.setdefault(leak.span, leak)
        self._effort = search.effort
