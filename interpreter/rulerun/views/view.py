"""A seat's whole view of a game in progress, ready for JSON."""

from rulerun.engine.play import Play
from rulerun.views.chapters import last_chapter
from rulerun.views.happenings import Json
from rulerun.views.history import history_of


def view_of(play: Play, seat: int | None) -> Json:
    """See `State.view`. None is an onlooker."""
    chapter = last_chapter(play)
    picture = chapter.picture(seat)
    own_turn = seat is not None and seat == play.to_move
    return {
        "seat": seat,
        "to_move": play.to_move,
        "phase": None if play.is_over else play.decision.ask.phase,
        "legal_moves": [move.text for move in play.legal] if own_turn else [],
        "outcome": play.outcome,
        "scores": play.scores if play.is_over else None,
        "winners": play.winners,
        "zones": [pile.json() for pile in picture.piles],
        "values": [reading.entry() for reading in picture.readings],
        "history": history_of(chapter, seat),
    }
