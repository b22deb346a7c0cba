"""One game as `--json` prints it."""

from rulerun.session.session import Session, Viewer
from rulerun.views.happenings import Json
from rulerun.views.pieces import UNSEEN


def game_json(session: Session, viewer: Viewer = None, for_author: bool = False) -> Json:
    """Of an unfinished game it gives only what the viewer knows, unless it is for the author."""
    state, rules = session.state, session.rules
    is_open = state.is_over or for_author
    return {
        "game": rules.setup.program.name,
        "players": rules.setup.players,
        "options": rules.options,
        "seed": state.seed if is_open else None,
        "outcome": state.outcome,
        "scores": state.scores if is_open else None,
        "winners": state.winners,
        "moves": list(map(str, state.moves)) if is_open else _moves_seen(state.view(viewer)),
    }


def _moves_seen(view: Json) -> list[str]:
    """A move that was chosen along with the others' is given as it was last seen."""
    moves: list[str] = []
    chosen: dict[int, int] = {}
    for event in view["history"]:
        if event["event"] == "deal":
            chosen.clear()
        elif event["event"] == "move" and event["seat"] in chosen:
            moves[chosen.pop(event["seat"])] = event["move"] or UNSEEN
        elif event["event"] in ("chosen", "move"):
            if event["event"] == "chosen":
                chosen[event["seat"]] = len(moves)
            moves.append(event["move"] or UNSEEN)
    return moves
