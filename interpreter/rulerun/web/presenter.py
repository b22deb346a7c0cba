"""What each viewer of a session is sent: a view of the game as it stands, or a step of a replay."""

from collections.abc import Sequence

from rulerun.api.state import play_of
from rulerun.narration.result import is_uncontested, verdict
from rulerun.narration.wording import title
from rulerun.session.session import Session, Viewer
from rulerun.session.telling import Telling
from rulerun.views.happenings import Json
from rulerun.web import limits
from rulerun.web.offers import Offers
from rulerun.web.scenes import Drawing


class Presenter:
    def __init__(self, session: Session, names: Sequence[str]) -> None:
        self._session = session
        self.drawing = Drawing(session.rules.setup, names)
        self._replays: dict[Sequence[int], list[Json]] = {}

    def _telling(self, viewer: Viewer) -> Telling:
        return self._session.story.telling([] if viewer is None else [viewer], limits.ACCOUNT_LINES)

    def offers(self) -> Offers:
        session, seat = self._session, self._session.to_move
        assert seat is not None
        return Offers(session.rules, session.story.decision, self._telling(seat).picture(), seat)

    def view(self, viewer: Viewer, whole_account: bool) -> Json:
        session, telling = self._session, self._telling(viewer)
        view = self.drawing.table(telling.picture(), telling.scene)
        is_asked = session.to_move == viewer and not session.is_formality
        to_move = None if session.is_window and not is_asked else session.to_move
        view |= {"to_move": to_move, "is_paused": session.is_paused}
        if whole_account:
            view["account"] = self.drawing.lines(telling.lines)
        else:
            view["news"] = self.drawing.lines(telling.news)
        if session.to_move is not None:
            view["phase"] = title(session.story.decision.ask.phase)
            if is_asked:
                view["offers"] = self.offers().json(play_of(session.state).legal)
        if session.is_over:
            view["result"] = self._result()
        return view

    def _result(self) -> Json:
        setup, state = self._session.rules.setup, self._session.state
        return {
            "verdict": self.drawing.text(verdict(setup, state)),
            # As text, because JavaScript's numbers have only 53 bits.
            "scores": [str(score) for score in state.scores],
            "winners": [] if is_uncontested(setup, state) else state.winners,
        }

    def replay(self, viewer: Viewer, step: int) -> Json:
        """One stop of the finished game. Players see all that any seat saw; onlookers no more."""
        seats = () if viewer is None else range(self._session.rules.setup.players)
        if seats not in self._replays:
            self._replays[seats] = [
                self.drawing.table(telling.picture(), telling.scene)
                | {"news": self.drawing.lines(telling.news)}
                for telling in self._session.story.retold(seats, limits.REPLAY_STEPS)
            ]
        steps = self._replays[seats]
        step = max(0, min(step, len(steps) - 1))
        return {"step": step, "steps": len(steps), **steps[step]}
