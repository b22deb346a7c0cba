"""A game taken one action or chance outcome at a time. Positions never change."""

import operator
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any

from rulerun.adapters.laziness import lazy_zones
from rulerun.adapters.scenes import Scene, Step
from rulerun.api.game import Game, rules_of
from rulerun.api.state import State, play_of, replayed
from rulerun.diagnostics.errors import IllegalMove, SetupError
from rulerun.diagnostics.phrases import listed, quoted
from rulerun.engine.actions import Way
from rulerun.engine.log import Lot, Origin, Shuffle
from rulerun.engine.moves import Move
from rulerun.engine.stepper import OUTCOMES, Outcome
from rulerun.engine.tree import Fork, Leg, Stop, Tree
from rulerun.observing.desk import desk_of
from rulerun.views.happenings import Happening
from rulerun.views.sight import Sight

Trail = tuple["Trail", int, str] | None
"""What came before, then an action or outcome and its name."""


def checked(game: Game) -> Game:
    """Raises `SetupError` unless an adapter can take the game."""
    if not isinstance(game, Game):
        raise SetupError(f"an adapter takes what rulerun.load returns, not {quoted(str(game))}")
    if not rules_of(game).decisions:
        raise SetupError(
            f"{game.name} has no decisions, so there is nothing for an agent to do; "
            "rulerun.simulate can play it"
        )
    return game


def action_number(action: Any) -> int:
    try:
        return operator.index(action)
    except TypeError:
        raise IllegalMove(f"An action is a whole number, not {quoted(str(action))}.") from None


def not_legal(number: int, legal: Iterable[int], names: Sequence[str]) -> str:
    name = f" ({names[number]})" if 0 <= number < len(names) else ""
    others = listed([f"{each} ({names[each]})" for each in legal], "or", 8)
    return f"Action {number}{name} is not legal now. Choose {others}."


class Arena:
    """What all the positions of one game share."""

    def __init__(self, game: Game) -> None:
        self.game, self.rules = game, rules_of(checked(game))
        self.tree = Tree(self.rules, lazy_zones(self.rules.setup.program))
        self.actions = self.rules.actions.names
        self._sign = 1 if game.highest_wins else -1
        self.least, self.most = sorted(self._sign * bound for bound in game.score_bounds)
        """The bounds of a reward."""

    def start(self, seeded: Origin | None = None) -> "Position":
        """With a seed, chance takes care of itself."""
        node = self.tree.root(seeded)
        return Position(self, node, self.scene(node, None, None, ()), None, (), None)

    def scene(
        self, node: Stop | Fork, earlier: Scene | None, move: Move | None, steps: tuple[Step, ...]
    ) -> Scene | None:
        if isinstance(node, Fork):
            return earlier
        return Scene(self.rules, self.tree, node, earlier, move, steps)

    def rewards(self, scores: Iterable[int]) -> list[float]:
        """Higher is better. Only a game that did not finish can be out of bounds."""
        return [float(min(max(self._sign * score, self.least), self.most)) for score in scores]

    def __deepcopy__(self, _: object) -> "Arena":
        """A copy of a position is the position itself, and its zones are this arena's."""
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return Arena, (self.game,)


class Position:
    def __init__(
        self,
        arena: Arena,
        node: Stop | Fork,
        scene: Scene | None,
        move: Move | None,
        steps: tuple[Step, ...],
        trail: Trail,
    ) -> None:
        self.arena, self._node, self._trail = arena, node, trail
        self.scene = scene
        """The table at this decision or end; during chance, at the last decision if any."""
        self._move, self.steps = move, steps
        """What the seat that `scene` asks has done there so far."""
        self.is_chance = isinstance(node, Fork)
        self.seat = node.seat if isinstance(node, Stop) and node.moves else None
        self.outcome: Outcome | None = OUTCOMES.get(node.status) if isinstance(node, Stop) else None
        self.children: dict[int, Position] = {}
        """Filled only for a game small enough to keep whole."""

    @cached_property
    def _ways(self) -> list[Way]:
        """See `Actions.ways`."""
        assert isinstance(self._node, Stop)
        rules = self.arena.rules
        decision = rules.decisions[self._node.decision]
        return rules.actions.ways(decision, self._node.moves, [step.action for step in self.steps])

    @cached_property
    def legal(self) -> tuple[int, ...]:
        """The actions or chance outcomes that can come next, ascending."""
        if isinstance(self._node, Fork):
            return tuple(self._node.weights)
        return tuple(sorted({actions[len(self.steps)] for actions, _ in self._ways}))

    @cached_property
    def chances(self) -> list[tuple[int, float]]:
        weights = self._node.weights if isinstance(self._node, Fork) else {}
        total = sum(weights.values())
        return [(outcome, weight / total) for outcome, weight in weights.items()]

    @cached_property
    def rewards(self) -> list[float]:
        if self.outcome and isinstance(self._node, Stop):
            return self.arena.rewards(self.arena.tree.scores(self._node))
        return [0.0] * self.arena.game.players

    def after(self, action: int) -> "Position":
        """Raises `IllegalMove` if the action is not legal, and `RuleError` if a rule fails."""
        action = self._checked(action)
        if action in self.children:
            return self.children[action]
        arena, node, move, steps = self.arena, self._node, self._move, self.steps
        trail = self._trail, action, self._names[action]
        if isinstance(node, Fork):
            node = arena.tree.after_chance(node, action)
        else:
            ways = [way for way in self._ways if way[0][len(steps)] == action]
            steps = (*steps, Step(self.legal, action))
            actions, move = ways[0]
            if len(actions) > len(steps):
                begun = Position(arena, node, self.scene, None, steps, trail)
                if isinstance(node.moves, list):
                    begun._ways = ways
                return begun
            node = arena.tree.after_move(node, move)
        scene = arena.scene(node, self.scene, move, steps)
        if isinstance(node, Stop):
            move, steps = None, ()
        return Position(arena, node, scene, move, steps, trail)

    @property
    def _names(self) -> tuple[str, ...]:
        return self.arena.tree.outcomes if self.is_chance else self.arena.actions

    def _checked(self, action: Any) -> int:
        if self.outcome:
            raise IllegalMove("The game is over.")
        if (number := action_number(action)) not in self.legal:
            raise IllegalMove(not_legal(number, self.legal, self._names))
        return number

    def happenings_at_chance(self, seat: int | None) -> list[Happening]:
        """What the seat has seen since the last decision. None is an onlooker."""
        assert isinstance(self._node, Fork)
        sight = Sight(self.arena.rules, [] if seat is None else [seat])
        return [each for stretch in self._node.stretches for each in sight.happenings(stretch)]

    @cached_property
    def record_at_chance(self) -> bytes:
        """For `observing.desk`: the game up to the card or the lot that is about to be drawn."""
        fork = self._node
        assert isinstance(fork, Fork)
        desk, run = desk_of(self.arena.rules), fork.run
        record = desk.retraced(self.scene.record if self.scene else None, run.legs, run.block)
        return desk.peeked(
            record, Leg(run.block, run.row), fork.stand_in if fork.is_moved else None
        )

    def history(self) -> list[tuple[int, str]]:
        """Every action and outcome so far, with its name. Secrets and all."""
        found, trail = [], self._trail
        while trail:
            trail, action, name = trail
            found.append((action, name))
        return found[::-1]

    def state(self) -> State:
        """The same game as a `State`, without any move that is only begun. Not during chance."""
        assert isinstance(self._node, Stop) and self.scene
        moves = [scene.move for scene in self.scene.so_far() if scene.move]
        return replayed(self.arena.rules, self._node.luck.origin, moves)

    def retraced(self, state: State) -> "Position":
        """From the root: the position of a state, with the same cards drawn and moves made."""
        log = play_of(state).log
        dealer = next(entry.dealer for entry in log if isinstance(entry, Lot))
        decks = [entry.cards for entry in log if isinstance(entry, Shuffle)]
        position, moves = self, iter(state.moves)
        while True:
            while isinstance(fork := position._node, Fork):
                position = position.after(self.arena.tree.outcome_in(fork, dealer, decks))
            if (move := next(moves, None)) is None:
                return position
            assert isinstance(position._node, Stop)
            rules = self.arena.rules
            for action in rules.actions.of(rules.decisions[position._node.decision], move):
                position = position.after(action)

    def __deepcopy__(self, _: object) -> "Position":
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        seeded = self._node.luck.seeded if isinstance(self._node, Stop) else None
        return _reached, (self.arena, seeded, [action for action, _ in self.history()])


def _reached(arena: Arena, seeded: Origin | None, history: Iterable[int]) -> Position:
    position = arena.start(seeded)
    for action in history:
        position = position.after(action)
    return position
