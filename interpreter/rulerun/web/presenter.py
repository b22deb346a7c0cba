"""What each viewer of one game is sent: its seats, a view of it as it stands, or its replay."""

import re
from collections.abc import Sequence
from functools import cached_property

from rulerun.api.state import play_of
from rulerun.bots.seats import HUMAN
from rulerun.narration.result import is_uncontested, verdict
from rulerun.narration.wording import title
from rulerun.session.session import Session, Viewer
from rulerun.session.telling import Telling
from rulerun.views.happenings import Json
from rulerun.web import limits
from rulerun.web.descriptions import description
from rulerun.web.offers import Offers
from rulerun.web.requests import Refused
from rulerun.web.scenes import Drawing
from rulerun.web.scores import score_sheets, score_title


class Presenter:
    def __init__(self, session: Session, names: Sequence[str], ending: str = "") -> None:
        """An `ending` says why the game stops short of its result."""
        self._session, self._names, self._ending = session, names, ending
        self.drawing = Drawing(session.rules.setup, names)
        self._replays: dict[Sequence[int], list[Json]] = {}

    @property
    def is_over(self) -> bool:
        return self._session.is_over or bool(self._ending)

    def _telling(self, viewer: Viewer) -> Telling:
        return self._session.story.telling([] if viewer is None else [viewer], limits.ACCOUNT_LINES)

    @cached_property
    def _description(self) -> Json:
        return description(self._session.rules)

    def introduction(self, viewer: Viewer) -> Json:
        seats = zip(self._names, self._session.seats, strict=True)
        return {
            "seat": viewer,
            "seats": [{"name": name, "bot": None if k == HUMAN else k} for name, k in seats],
            "game": self._description,
        }

    def offers(self) -> Offers:
        session, seat = self._session, self._session.to_move
        assert seat is not None
        return Offers(session.rules, session.story.decision, self._telling(seat).picture(), seat)

    def _is_asked(self, viewer: Viewer) -> bool:
        session = self._session
        return viewer is not None and session.to_move == viewer and not session.is_formality

    def to_move(self, viewer: Viewer) -> int | None:
        """As far as this viewer may know."""
        is_unknown = self._session.is_window and not self._is_asked(viewer)
        return None if self.is_over or is_unknown else self._session.to_move

    def view(self, viewer: Viewer, whole_account: bool) -> Json:
        session, telling = self._session, self._telling(viewer)
        view = self.drawing.table(telling.picture(), telling.scene)
        view["to_move"] = self.to_move(viewer)
        view["is_paused"] = session.is_paused and not self.is_over
        if whole_account:
            view["account"] = self.drawing.lines(telling.lines)
        else:
            view["news"] = self.drawing.lines(telling.news)
        if self.is_over:
            view["result"] = self._result(telling)
        elif session.to_move is not None:
            view["phase"] = title(session.story.decision.ask.phase)
            if self._is_asked(viewer):
                view["offers"] = self.offers().json(play_of(session.state).legal)
        if session.people == [viewer] and not self.is_over:
            view["may_undo"] = session.has_a_person_moved
        return view

    def finished(self, viewer: Viewer) -> Json:
        """A game that is over, whole. It may have had fewer seats than its table has now."""
        if not self.is_over:
            raise Refused("This game is still going on.")
        seat = viewer if viewer in self._session.people else None
        return {"table": self.introduction(seat), "view": self.view(seat, whole_account=True)}

    def standing(self, viewer: Viewer) -> Json:
        """For the lobby's list."""
        seat, state, says = self.to_move(viewer), "in play", "In play."
        if self.is_over:
            state, says = "over", self._verdict()
        elif seat is not None and seat == viewer:
            state, says = "your turn", "Your turn."
        elif seat is not None:
            says = f"{self._names[seat]}'s turn."
        name = self._session.rules.setup.program.name
        return {"name": name, "names": self._names, "state": state, "says": says}

    def _verdict(self) -> str:
        session = self._session
        return self._ending or self.drawing.text(verdict(session.rules.setup, session.state))

    def _result(self, telling: Telling) -> Json:
        setup, state = self._session.rules.setup, self._session.state
        result = {"verdict": self._verdict(), "scored": score_title(setup)}
        if self._ending:
            return {**result, "scores": [], "winners": [], "settlement": []}
        return {
            **result,
            # As text, because JavaScript's numbers have only 53 bits.
            "scores": [str(score) for score in state.scores],
            "winners": [] if is_uncontested(setup, state) else state.winners,
            "settlement": self.drawing.sayings(telling.scene.settlement),
        }

    def scores(self) -> Json:
        session = self._session
        return {"sheets": score_sheets(session.rules.setup, session.story.standings, self._names)}

    def replay(self, viewer: Viewer, step: int, whole_account: bool = False) -> Json:
        """One stop of the finished game. Players see all that any seat saw; onlookers no more."""
        if not self.is_over:
            raise Refused("A game can be replayed only when it is over.")
        seats = () if viewer is None else range(self._session.rules.setup.players)
        if seats not in self._replays:
            self._replays[seats] = [
                self.drawing.table(telling.picture(), telling.scene)
                | {"news": self.drawing.lines(telling.news)}
                for telling in self._session.story.retold(seats, limits.REPLAY_STEPS)
            ]
        steps = self._replays[seats]
        step = max(0, min(step, len(steps) - 1))
        found = {"step": step, "steps": len(steps), **steps[step]}
        if whole_account:
            lines = [line for each in steps[: step + 1] for line in each["news"]]
            found["account"] = lines[-limits.ACCOUNT_LINES :]
        return found

    def record(self, viewer: Viewer) -> tuple[str, str]:
        """The start of a name for its file, and its text."""
        if viewer is None or not self.is_over:
            raise Refused("The record is for the players, once the game is over.", 403)
        session = self._session
        people = [self._names[seat] for seat in session.people] if session.names else []
        words = re.findall(r"\w+", " ".join([session.rules.setup.program.name, *people]).lower())
        return "-".join(words)[:60] or "game", session.record_text()
