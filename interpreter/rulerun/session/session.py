"""One game being played: who sits where, how far it has been shown, and where it is saved."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import chain
from pathlib import Path

from rulerun.api.records import record_text
from rulerun.api.state import State, play_of
from rulerun.bots.levels import Level
from rulerun.bots.search import Thought
from rulerun.bots.seats import DEFAULT_BOT, HUMAN, Chooser, chooser
from rulerun.diagnostics.errors import RecordError
from rulerun.engine.log import Entry, Made
from rulerun.engine.moves import Move
from rulerun.model.steps import PASS
from rulerun.records.recorder import Recorder
from rulerun.session.files import make_way, new_paths
from rulerun.session.story import Story

Viewer = int | None
"""A seat, or None for those who have none."""
_HINTED = 3


class Session:
    """The state may be ahead of the story, and people are shown only the story.

    Nobody moves during a pause, so at any other stop the two agree. A state is replaced and never
    changed, so a bot may think about one in another thread, and Ctrl-C leaves a whole one to save.
    """

    def __init__(
        self,
        state: State,
        seats: Sequence[str],
        path: Path | None = None,
        pauses_shown: int = 0,
        names: Sequence[str] = (),
    ) -> None:
        """`path` is a record that holds this game already."""
        self.state = state
        self._latest = state
        """With a move that is not made because it is not saved, if there is one."""
        self.rules = play_of(state).rules
        self.seats = tuple(seats)
        self.names = tuple(names)
        """The players', if they have any. They are only kept with the record."""
        self.people = [seat for seat, kind in enumerate(seats) if kind == HUMAN]
        self._pauses_shown = pauses_shown
        self._recorder = Recorder(path) if path else None
        self._bots: dict[int, Chooser] = {}
        """By seat, since a user's own bot may remember."""
        self.troubles: list[str] = []
        """What the bots have had to do without, each said once, as a sentence."""
        self._story: Story | None = None

    @property
    def log(self) -> Sequence[Entry]:
        return play_of(self.state).log

    @property
    def story(self) -> Story:
        """It opens at the first pause that has not been shown. Until then it costs nothing."""
        return self._story or self._open(
            self._told(self.log, lambda story: story.pauses_passed < self._pauses_shown)
        )

    def _told(self, log: Sequence[Entry], was_shown: Callable[[Story], bool]) -> Story:
        story = Story(self.rules)
        story.go_on(log)
        while story.is_paused and was_shown(story):
            story.go_on(log)
        return story

    def _open(self, story: Story) -> Story:
        self._story, self._pauses_shown = story, story.pauses_passed
        return story

    def skip_to_last_move(self) -> None:
        """Takes each pause before it as shown, whatever the record says."""
        story, moves = self.story, self.state.move_count
        while story.moves < moves:
            story.go_on(self.log)
        self._pauses_shown = story.pauses_passed

    @property
    def is_paused(self) -> bool:
        return self.story.is_paused

    @property
    def to_move(self) -> int | None:
        return None if self.is_paused else self.state.to_move

    @property
    def is_window(self) -> bool:
        """Seats are being asked out of turn. Nobody but the one to move is to be told which."""
        return self.to_move is not None and play_of(self.state).decision.ask.is_window

    @property
    def is_formality(self) -> bool:
        """The seat to move can only let a window go by, so `bot_move` may answer for a person."""
        return not self.is_paused and _is_formality(self.state)

    @property
    def is_over(self) -> bool:
        """And shown to be so."""
        return self.state.is_over and not self.is_paused

    def play(self, move: Move | str) -> None:
        """The move is on disk before it is shown. If it is refused or unsaved, it is not made."""
        state = self.state.clone()
        state.apply(move)
        self._latest = state
        self._save(state, self._pauses_shown)
        self.state = state
        if self._story:
            self._story.go_on(self.log)

    def go_on(self, past_every_pause: bool = False) -> None:
        """Ends the pause, if there is one."""
        story = self.story
        story.go_on(self.log)
        while past_every_pause and story.is_paused:
            story.go_on(self.log)
        self._pauses_shown = story.pauses_passed
        # No move is at stake: at worst, a pause is shown a second time.
        with suppress(RecordError):
            self.save()

    def bot_move(self, state: State) -> Move:
        """The choice of the bot that is to move in one of this session's states.

        For a person it is that of a stand-in, which plays as the first bot at the table does.
        """
        seat = state.to_move
        assert seat is not None
        if _is_formality(state):
            return play_of(state).legal[0]
        if seat not in self._bots:
            kinds = (self.seats[seat], *self.seats, DEFAULT_BOT)
            self._bots[seat] = chooser(next(kind for kind in kinds if kind != HUMAN))
        thought = _thought_of(self._bots[seat], state)
        trouble = f"A bot {thought.trouble}."
        if thought.trouble and trouble not in self.troubles:
            self.troubles.append(trouble)
        return thought.move

    def hint(self, state: State) -> Thought:
        """For the seat to move in one of this session's states."""
        return _thought_of(chooser(DEFAULT_BOT), state, _HINTED)

    def play_bot(self) -> None:
        self.play(self.bot_move(self.state))

    def _moves_by_people(self) -> list[int]:
        """Their places among all the moves."""
        seats = (entry.seat for entry in self.log if isinstance(entry, Made))
        return [index for index, seat in enumerate(seats) if seat in self.people]

    @property
    def has_a_person_moved(self) -> bool:
        return any(isinstance(entry, Made) and entry.seat in self.people for entry in self.log)

    def undo(self) -> bool:
        """Takes back the last move that a person chose, and the bots' since. False if none."""
        own, chosen = set(self._moves_by_people()), None
        state = self.state.rewound(0)
        for index, move in enumerate(self.state.moves[: max(own, default=-1) + 1]):
            if index in own and not _is_formality(state):
                chosen = state.clone()
            state.apply(move)
        if chosen is None:
            return False
        story = self._told(play_of(chosen).log, lambda _: True)
        # As with a move, it is not done unless it is saved.
        self._save(chosen, story.pauses_passed)
        self.state = self._latest = chosen
        self._open(story)
        return True

    @property
    def path(self) -> Path | None:
        return self._recorder.path if self._recorder else None

    @property
    def is_untouched(self) -> bool:
        """Nothing has been saved, and no person has moved or gone past a pause."""
        return not (self.path or self._pauses_shown or self.has_a_person_moved)

    def _save(self, state: State, pauses_shown: int) -> None:
        if self._recorder:
            self._recorder.save(play_of(state), self.seats, pauses_shown, self.names)

    def record_text(self) -> str:
        return record_text(self.state, self.seats, self._pauses_shown, self.names)

    def save(self) -> None:
        """If the game has a file."""
        self._save(self.state, self._pauses_shown)

    def _save_to(self, path: Path) -> None:
        own = self._recorder if self._is_own(path) else None
        recorder = own or Recorder(path)
        recorder.save(play_of(self._latest), self.seats, self._pauses_shown, self.names)
        if not own:
            self.close()
            self._recorder = recorder

    def _is_own(self, path: Path) -> bool:
        return self.path is not None and self.path.absolute() == path.absolute()

    def save_as(self, path: Path) -> Path | None:
        """Saves there from now on. Returns where a record that was in the way has been put."""
        moved = None if self._is_own(path) else make_way(path)
        self._save_to(path)
        return moved

    def keep(self) -> Path:
        """Saves the game in its file, or else in a new one, with any move that `play` could not."""
        failures = []
        for path in chain(filter(None, [self.path]), new_paths(self.rules.setup.program.name)):
            try:
                self._save_to(path)
            except RecordError as error:
                failures.append(error)
            else:
                return path
        raise failures[0]

    def close(self) -> None:
        """Tidies the record, which holds every move without this. Play may still go on."""
        if self._recorder:
            with suppress(RecordError):
                self._recorder.close()


def _thought_of(bot: Chooser, state: State, shown: int = 1) -> Thought:
    return bot.think(state, shown) if isinstance(bot, Level) else Thought(bot(state))


def _is_formality(state: State) -> bool:
    play = play_of(state)
    return len(play.legal) == 1 and play.decision.ask.is_window and play.legal[0].name == PASS
