"""A seat's whole view of a game in progress, ready for JSON."""

from rulerun.diagnostics import limits
from rulerun.engine.counted import Groups
from rulerun.engine.legal import Family, Legal, notable
from rulerun.engine.moves import Move
from rulerun.engine.notation import as_json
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
        **_offers(play.legal if own_turn else []),
        "outcome": play.outcome,
        "scores": play.scores if play.is_over else None,
        "winners": play.winners,
        "zones": [pile.json() for pile in picture.piles],
        "values": [reading.entry() for reading in picture.readings],
        "history": history_of(chapter, seat),
    }


def _offers(legal: Legal) -> Json:
    if isinstance(legal, list) or len(legal) <= limits.MOVES:
        return {"legal_moves": [move.text for move in legal]}
    families = [part for part in legal.parts if isinstance(part, Family)]
    return {
        "legal_moves": [move.text for move in notable(legal)],
        "legal_count": len(legal),
        "counted_moves": [_family(each) for each in families],
    }


def _family(family: Family) -> Json:
    values, names = family.values, [each.choice.local.name for each in family.shape.choices]

    def others(move: Move) -> Json:
        chosen = dict(zip(names, move.choices, strict=True))
        del chosen[names[family.position]]
        return {name: as_json([*each]) for name, each in chosen.items()}

    return {
        "move": family.shape.rule.name,
        "choice": names[family.position],
        **({"of": as_json([*values.cards])} if isinstance(values, Groups) else {}),
        "least": values.least,
        "most": values.most,
        "with": [others(move) for move in family.with_value(values.at(0))],
    }
