"""Works one instance of a machine program, on either back end, through its memory and entries."""

from collections.abc import Callable, Sequence
from typing import Literal

from rulerun.backends.python import PythonInstance
from rulerun.diagnostics import limits
from rulerun.engine.moves import Row
from rulerun.ir.arithmetic import signed
from rulerun.ir.nodes import Instance, Space
from rulerun.lower.game import Machine
from rulerun.model.sizes import MASK_BITS
from rulerun.model.tallies import key_count
from rulerun.model.values import Variable

Events = list[tuple[int, ...]]


class Driver:
    def __init__(self, machine: Machine, instance: Instance, step_limit: int) -> None:
        self.machine = machine
        self.instance = instance
        self.state, self.scratch = instance.words(Space.STATE), instance.words(Space.SCRATCH)
        self.load, self.block = instance.restore, instance.save
        self._state, self._scratch = machine.layout.state, machine.layout.scratch
        self._functions: dict[str, Callable[..., int]] = {}
        # Stepping reads these at every move.
        self.subject_at, self.decision_at = (self._state[n].start for n in ("subject", "decision"))
        self.ways_at, self.offers_at = (self._scratch[name].start for name in ("ways", "offers"))
        self.choose = instance.writer(Space.SCRATCH, self._scratch["chosen"].start, machine.row)
        self._set_scripted = instance.writer(Space.SCRATCH, self._scratch["scripted"].start, 1)
        self.make_move = instance.function("make_move")
        """Decides what was chosen, runs to the next stop and makes any offers there."""
        self.put("step_limit", [step_limit])
        # A game may be loaded in the middle of a deal, and run on with no reset or decision.
        self.put("work_left", [limits.WORK])

    def call(self, name: str, *arguments: int) -> int:
        if (function := self._functions.get(name)) is None:
            function = self._functions[name] = self.instance.function(name)
        return function(*arguments)

    def put(self, name: str, words: Sequence[int], skip: int = 0) -> None:
        self.instance.write(Space.SCRATCH, self._scratch[name].start + skip, words)

    def take(self, name: str, count: int, skip: int = 0) -> list[int]:
        start = self._scratch[name].start + skip
        words = self.scratch[start : start + count]
        return words.tolist() if isinstance(words, memoryview) else list(words)

    def field(self, name: str, index: int = 0) -> int:
        return self.state[self._state[name].start + index]

    def set_field(self, name: str, word: int) -> None:
        self.instance.write(Space.STATE, self._state[name].start, [word])

    def drain(self) -> Events:
        """The events since the last call."""
        assert isinstance(self.instance, PythonInstance)
        events = self.instance.events.copy()
        self.instance.events.clear()
        return events

    def judged(self, name: Literal["scores", "winners"], players: int) -> list[int]:
        """By seat: its score as it stands, or whether it has won."""
        self.call("judge")
        return self.take(name, players)

    def failed_game(self) -> int:
        """The number of the game that `playouts` was playing when it failed."""
        return self.take("playing", 1)[0]

    def counted(self, column: int, games: int) -> dict[int, int]:
        """How often each value comes in a column of the last `playouts`."""
        words = self.take("counts", 3 * self.call("count_values", column, games))
        return dict(zip(words[::3], words[1::3], strict=True))

    def seed(self, seed: int, number: int) -> None:
        self.call("seed_game", signed(seed), number)

    def cards(self, zone: int) -> list[int]:
        """Bottom first, or in pack order."""
        return self.take("cards", self.call("list_zone", zone))

    def is_face_up(self, card: int) -> bool:
        word, bit = divmod(card, MASK_BITS)
        return self.machine.layout.keeps_facing and bool(self.field("face_up", word) >> bit & 1)

    def variable(self, variable: Variable, owner: int) -> list[int]:
        """All that is in one owner's cells, one after another."""
        keys = key_count(self.machine.layout.setup, variable)
        return [word for key in range(keys) for word in self.cell(variable, owner * keys + key)]

    def cell(self, variable: Variable, number: int) -> list[int]:
        """The entries of a list, or the one word of anything else."""
        layout = self.machine.layout
        width = layout.width(variable)
        start = layout.variables[variable].start + number * width
        words = list(self.state[start : start + width])
        return words[1 : 1 + words[0]] if variable.type.is_list else words

    def tallies(self) -> list[int]:
        """The words of `Layout.tallies`."""
        words = self.machine.layout.tallies
        return list(self.state[words.start : words.stop])

    def tallied(self, word: int, games: int) -> list[int]:
        """One of those words, in each game of the last `playouts`."""
        start, step = self._scratch["tallies"].start, len(self.machine.layout.tallies)
        return list(self.scratch[start + word : start + games * step : step])

    def settle(self, draws: list[int] | None) -> None:
        """Carries out a shuffle or a lot, by these draws or else by the generator."""
        self._set_scripted(int(draws is not None))
        if draws:
            self.put("script", draws)
        self.call("settle")

    def stack(self, cards: Sequence[int]) -> None:
        """Carries out a shuffle so that it gives these very cards, top first."""
        order = self.cards(self.field("subject"))
        index_of = {card: index for index, card in enumerate(order)}
        draws = []
        for place, card in zip(range(len(order) - 1, 0, -1), cards, strict=False):
            draws.append(index_of[card])
            order[draws[-1]] = order[place]
            index_of[order[place]] = draws[-1]
        self.settle(draws)

    def decide(self, row: Row) -> None:
        self.choose(*row)
        self.call("decide")
