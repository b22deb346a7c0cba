"""One game at a table, played back to each viewer from stop to stop."""

import contextlib
from collections.abc import Callable, Sequence

from rulerun.api.state import State, inside
from rulerun.diagnostics.errors import RecordError
from rulerun.engine.moves import Move
from rulerun.narration.account import is_uncontested, verdict
from rulerun.narration.wording import title
from rulerun.runtime.events import Status
from rulerun.views.happenings import Json
from rulerun.views.playback import Playback
from rulerun.web import limits
from rulerun.web.offers import Offers
from rulerun.web.scenes import Names, Telling

Viewer = int | None
"""A seat, or None for onlookers."""


class Sitting:
    """The state may be ahead of the playback, and viewers are told only of the playback.

    Nobody moves during a pause, so at any other stop the two agree.
    """

    def __init__(
        self,
        state: State,
        pauses_shown: int,
        names: Sequence[str],
        people: Sequence[int],
        save: Callable[[State, int], None],
    ) -> None:
        self.state, self.rules = state, inside(state)[0]
        self.names, self._save = Names(names, self.rules.setup.teams), save
        self._playback = Playback(self.rules)
        self._tellings: dict[Viewer, Telling] = {
            None: Telling(self.rules, [], self.names),
            **{seat: Telling(self.rules, [seat], self.names) for seat in people},
        }
        self._replays: dict[bool, list[Json]] = {}
        self._pauses_shown = 0
        self.stops = 0
        """How many the playback has made. A game that is opened again comes to the same count."""
        self.is_paused = False
        moves_left = state.move_count
        self._advance()
        while moves_left or (self.is_paused and self._pauses_shown < pauses_shown):
            moves_left -= not self.is_paused
            self._advance()

    def _advance(self) -> None:
        stretch = self._playback.advance(inside(self.state)[2])
        assert stretch, "a pause or a move is always followed by another stop"
        for telling in self._tellings.values():
            telling.hear(stretch, self._playback.driver, self.is_paused)
        self._pauses_shown += self.is_paused
        self.is_paused = stretch.status == Status.PAUSE
        self.stops += 1

    @property
    def to_move(self) -> int | None:
        return None if self.is_paused else self.state.to_move

    @property
    def is_over(self) -> bool:
        return self.state.is_over and not self.is_paused

    @property
    def sayings(self) -> int:
        """How many things the definition has just said, which people need time to read."""
        return sum(line["kind"] == "said" for line in self._tellings[None].news)

    def play(self, move: Move | str) -> None:
        """If the move is refused, or cannot be saved, nothing changes."""
        state = self.state.clone()
        state.apply(move)
        self._save(state, self._pauses_shown)
        self.state = state
        self._advance()

    def go_on(self, to_the_end: bool = False) -> None:
        self._advance()
        while to_the_end and self.is_paused:
            self._advance()
        # No move is at stake: at worst, a pause is shown a second time.
        with contextlib.suppress(RecordError):
            self._save(self.state, self._pauses_shown)

    def offers(self) -> Offers:
        seat, driver = self.to_move, self._playback.driver
        assert seat is not None
        decision = self.rules.decisions[driver.field("decision")]
        return Offers(self.rules, decision, self._tellings[seat].sight.picture(driver), seat)

    def view(self, viewer: Viewer, whole_account: bool) -> Json:
        telling, driver, seat = self._tellings[viewer], self._playback.driver, self.to_move
        view = telling.scene(telling.sight.picture(driver))
        view |= {"to_move": seat, "is_paused": self.is_paused}
        view |= {"account": list(telling.lines)} if whole_account else {"news": telling.news}
        if seat is not None:
            view["phase"] = title(self.rules.decisions[driver.field("decision")].ask.phase)
            if seat == viewer:
                view["offers"] = self.offers().json(self.state.legal_moves())
        if self.is_over:
            view["result"] = {
                "verdict": self.names.put_in(verdict(self.state)),
                # As text, because JavaScript's numbers have only 53 bits.
                "scores": [str(score) for score in self.state.scores],
                "winners": [] if is_uncontested(self.state) else self.state.winners,
            }
        return view

    def replay(self, viewer: Viewer, step: int) -> Json:
        """One stop of the finished game. Players see all that any seat saw; onlookers no more."""
        is_player = viewer is not None
        if is_player not in self._replays:
            self._replays[is_player] = self._scenes(
                range(len(self.names.seats)) if is_player else ()
            )
        scenes = self._replays[is_player]
        step = max(0, min(step, len(scenes) - 1))
        return {"step": step, "steps": len(scenes), **scenes[step]}

    def _scenes(self, seats: Sequence[int]) -> list[Json]:
        playback, telling = Playback(self.rules), Telling(self.rules, seats, self.names)
        scenes = []
        skipped, after_pause = self.stops - limits.REPLAY_STEPS, False
        while stretch := playback.advance(inside(self.state)[2]):
            telling.hear(stretch, playback.driver, after_pause)
            after_pause, skipped = stretch.status == Status.PAUSE, skipped - 1
            if skipped < 0:
                scene = telling.scene(telling.sight.picture(playback.driver))
                scenes.append(scene | {"news": telling.news})
        return scenes
