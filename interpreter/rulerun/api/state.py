"""A game in progress, as programs use it."""

from collections.abc import Sequence
from typing import Any

from rulerun.diagnostics.errors import IllegalMove
from rulerun.engine.log import Origin
from rulerun.engine.moves import Move
from rulerun.engine.notation import Card
from rulerun.engine.play import Play, played_again
from rulerun.engine.referee import cards_in, value_of
from rulerun.engine.rules import Rules
from rulerun.engine.seeds import seed_or_new
from rulerun.engine.stepper import Outcome
from rulerun.sampler.samples import sample_of
from rulerun.views.refusals import refusal
from rulerun.views.view import view_of


class State:
    """Made by `Game.start`. It always stands at a decision or at the end."""

    def __init__(self, rules: Rules, origin: Origin) -> None:
        self._play = Play(rules, origin)

    @property
    def seed(self) -> int:
        """The seed given to `start`, or the one that it drew."""
        return self._play.origin.seed

    @property
    def to_move(self) -> int | None:
        """The seat to decide, or None when the game is over."""
        return self._play.to_move

    @property
    def is_over(self) -> bool:
        return not self._play.legal

    @property
    def outcome(self) -> Outcome | None:
        return self._play.outcome

    @property
    def scores(self) -> list[int]:
        """Each seat's score as it stands."""
        return self._play.scores

    @property
    def winners(self) -> list[int]:
        """The winning seats, ascending. There are none unless the game is `finished`."""
        return self._play.winners

    @property
    def moves(self) -> list[Move]:
        """The moves made so far. Secrets and all: this is the referee's list."""
        return self._play.moves

    @property
    def move_count(self) -> int:
        return self._play.move_count

    def legal_moves(self) -> Sequence[Move]:
        """In the order the definition lists them. Empty when the game is over.

        Up to 100,000 are a list of the caller's own. More are a sequence that makes each on demand.
        """
        return self._play.legal.copy()

    def apply(self, move: Move | str) -> None:
        """Makes a move, given as itself or as text.

        Raises `IllegalMove` if it is refused and `RuleError` if a rule fails. Either way the state
        is as it was.
        """
        self._play.apply(move, refusal)

    def find(self, move: Move | str) -> Move:
        """The legal move that a text means, without making it. Raises `IllegalMove` if none."""
        return self._play.find(move, refusal)

    def legal_actions(self, begun: Sequence[int] = ()) -> list[int]:
        """The numbers of `Game.actions` that can follow `begun`; none once those are a move."""
        following = self._after(begun)
        return [] if isinstance(following, Move) else following

    def move_of(self, actions: Sequence[int]) -> Move:
        """The legal move that these actions add up to. Raises `IllegalMove` if there is none."""
        if not isinstance(move := self._after(actions), Move):
            raise IllegalMove("These actions are not a whole legal move.")
        return move

    def _after(self, begun: Sequence[int]) -> list[int] | Move:
        play = self._play
        return [] if play.is_over else play.rules.actions.after(play.decision, play.legal, begun)

    def value(self, name: str, seat: int | None = None) -> Any:
        """The referee's look at a variable. With no seat, a player's or a team's gives a list.

        One `per: suit` gives a dict by suit, and one `per: card` pairs of card and value.
        """
        return value_of(self._play, name, seat)

    def cards(
        self, zone: str, seat: int | None = None, slot: int | str | None = None
    ) -> list[Card]:
        """The referee's look at a zone: top card first if it is ordered, or else in pack order.

        A team's zone is found by any of its seats. With no slot, a row gives those of every slot.
        A zone `per: suit` takes the suit's name as its slot.
        """
        return cards_in(self._play, zone, seat, slot)

    def view(self, seat: int | None) -> dict[str, Any]:
        """JSON-ready: all that this seat sees and has seen, and no more. None is an onlooker."""
        play = self._play
        return view_of(play, None if seat is None else play.rules.seat(seat))

    def sample(self, seat: int, seed: int | None = None) -> "State":
        """A playable state that this seat cannot tell from this one, with all else drawn afresh.

        It depends only on the seat's view and `seed`. Raises `SampleError` if none is found.
        """
        play = self._play
        return state_of(sample_of(play, play.rules.seat(seat), seed_or_new(seed)))

    def clone(self) -> "State":
        """An independent copy."""
        return state_of(self._play.clone())

    def rewound(self, moves: int) -> "State":
        """A copy of the game as it stood after its first `moves` moves."""
        return state_of(self._play.rewound(moves))

    def __copy__(self) -> "State":
        return self.clone()

    def __deepcopy__(self, _: object) -> "State":
        return self.clone()

    def __reduce__(self) -> tuple[object, ...]:
        play = self._play
        return replayed, (play.rules, play.origin, [move.text for move in play.moves])

    def __repr__(self) -> str:
        where = self.outcome or f"seat {self.to_move} to move"
        return f"<State of {self._play.rules.setup.program.name}, {where}>"


def play_of(state: State) -> Play:
    """The game itself, for the rest of the package. A move made in either shows in both."""
    return state._play


def state_of(play: Play) -> State:
    """A public face on the game. It is not a copy."""
    state = object.__new__(State)
    state._play = play
    return state


def replayed(rules: Rules, origin: Origin, moves: Sequence[Move | str]) -> State:
    """Pickles of states name this function."""
    return state_of(played_again(rules, origin, moves, refusal))
