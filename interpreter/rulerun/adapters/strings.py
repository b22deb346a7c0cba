"""A seat's observation and information state as text. The seat None is an onlooker."""

import json
from collections.abc import Iterator

from rulerun.adapters.positions import Position
from rulerun.adapters.scenes import Scene, Step
from rulerun.engine.notation import word_for
from rulerun.engine.shared_list import SharedList, joined
from rulerun.views.happenings import Picture, Pile, Reading
from rulerun.views.pieces import UNSEEN

_compact = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode


def observation(position: Position, seat: int | None) -> str:
    """The table as the seat sees it now."""
    lines = [_title(seat)]
    if scene := position.scene:
        lines += map(_line, _parts(scene.picture(seat)))
        lines += [] if position.is_chance else [_turn(scene)]
        if position.steps and seat is not None and seat == position.seat:
            names = position.arena.actions
            lines.append(f"begun: {', '.join(names[step.action] for step in position.steps)}")
    return "\n".join(lines)


def information_state(position: Position, seat: int | None) -> str:
    """All that the seat has seen, been offered and done, in order."""
    lines = [_title(seat)]
    if position.scene:
        position.scene.carried(_paragraphs, seat).add_to(lines)
    if position.scene and seat is not None and seat == position.scene.seat:
        lines += _steps(position.steps, position.arena.actions)
        lines += [] if position.is_chance else [_offer(position.legal)]
    if position.is_chance:
        lines += (_compact(each.json()) for each in position.happenings_at_chance(seat))
    return "\n".join(lines)


def _paragraphs(before: SharedList[str] | None, scene: Scene, seat: int | None) -> SharedList[str]:
    return joined(before, ["\n".join(_paragraph(scene, seat))])


def _paragraph(scene: Scene, seat: int | None) -> Iterator[str]:
    """What the scene adds to the seat's information state."""
    earlier = scene.earlier
    if earlier and seat == earlier.seat:
        yield from _steps(scene.steps, scene.rules.actions.names)
    yield from (_compact(happening.json()) for happening in scene.happenings(seat))
    # The table can show what no event tells, such as the place that a swapped card took.
    parts = _parts(scene.picture(seat))
    before = _parts(earlier.picture(seat)) if earlier else [None] * len(parts)
    yield from (_line(part) for part, old in zip(parts, before, strict=True) if part != old)
    yield _turn(scene)


def _steps(steps: tuple[Step, ...], names: tuple[str, ...]) -> Iterator[str]:
    # What a seat may do can depend on what it cannot see, so an offer is news too.
    for step in steps:
        yield _offer(step.legal)
        yield f"chose: {names[step.action]}"


def _offer(legal: tuple[int, ...]) -> str:
    return f"legal: {' '.join(map(str, legal))}"


def _title(seat: int | None) -> str:
    return "onlooker" if seat is None else f"seat {seat}"


def _turn(scene: Scene) -> str:
    if scene.seat is None:
        return f"scores: {' '.join(map(str, scene.scores()))}"
    return f"to move: seat {scene.seat} in {scene.phase}"


def _parts(picture: Picture) -> list[Pile | Reading]:
    return [*picture.piles, *picture.readings]


def _words(reading: Reading) -> list[str]:
    value = reading.value
    return list(map(word_for, value if isinstance(value, list) else [value]))


def _line(part: Pile | Reading) -> str:
    if isinstance(part, Pile):
        name, indices = part.place.zone.name, [part.place.owner, part.place.label]
        words = [card.name if card else UNSEEN for card in part.cards]
        if part.marks and any(part.marks):
            marks = (
                ",".join(f"{m.variable.name}={'+'.join(_words(m))}" for m in on)
                for on in part.marks
            )
            words = [f"{word}({on})" if on else word for word, on in zip(words, marks, strict=True)]
        elif len(words) > 1 and not any(part.cards):
            words = [f"{len(words)} x {UNSEEN}"]
    else:
        name, indices = part.variable.name, [part.owner, part.suit]
        words = _words(part)
    label = name + "".join(f"[{index}]" for index in indices if index is not None)
    return " ".join([f"{label}:", *words])
