"""Writes a difference as a scenario, and runs it on both sides to see if it tells them apart."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

import yaml

from rulerun.diagnostics.errors import DefinitionError
from rulerun.diagnostics.report import Report
from rulerun.diagnostics.source import Source
from rulerun.model.setup import Setup
from rulerun.runtime.events import Event
from rulerun.syntax.document import add_scenarios
from rulerun.syntax.nodes import Mapping
from rulerun.verify.diff.lockstep import Parting, play
from rulerun.verify.diff.openings import done_steps
from rulerun.verify.diff.runs import Record, Script, Shuffled
from rulerun.verify.diff.seeing import Check
from rulerun.verify.diff.settings import Mismatch
from rulerun.verify.diff.sides import Setting, Side
from rulerun.verify.scenarios import Stage

_WIDTH = 84
_CHECKS_TRIED = 5


@dataclass(frozen=True)
class Example:
    text: str
    """One entry for `scenarios`, not indented."""
    passes: bool
    """On the subject. It does not if it leads to a rule that fails there."""
    tells: bool
    """It passes on the subject, and fails on the other."""


def example(
    subject: Side, other: Side, parting: Parting, name: str, base: Side | None = None
) -> Example:
    """`base` is what it must fail on, if that is not the `other` that the game was played on."""
    script = parting.script
    record = play(subject, other, script).record
    steps = list(_steps(script, subject))
    setup = subject.setup(script.setting)
    assert setup is not None
    heading = _heading(script.setting, setup)
    if setup.program.fixes_dealer:
        names_dealer = script.dealer is not None
    else:
        names_dealer = record.dealer != setup.players - 1
    if names_dealer:
        heading["dealer"] = record.dealer
    best = None
    for given in _givens(record, setup):
        start = heading | ({"given": given} if given else {})
        endings = [[check] for check in parting.checks[:_CHECKS_TRIED]]
        for ending in [*endings, []]:
            found = _tried(
                name,
                start | {"steps": steps + ending or [{"expect": "true"}]},
                subject,
                base or other,
            )
            if found.tells:
                return found
            if best is None or (found.passes and not best.passes):
                best = found
    assert best is not None
    return best


def setting_example(subject: Side, other: Side, mismatch: Mismatch, name: str) -> Example | None:
    setup = mismatch.setting and subject.setup(mismatch.setting)
    if not (mismatch.setting and setup):
        return None
    scenario = _heading(mismatch.setting, setup) | {"steps": [{"expect": mismatch.check}]}
    return _tried(name, scenario, subject, other)


def _heading(setting: Setting, setup: Setup) -> dict[str, object]:
    options = {name: value for name, value in setting.options if name in setup.options}
    return {"players": setting.players} | ({"options": options} if options else {})


def _steps(script: Script, subject: Side) -> Iterator[str | Check]:
    for is_move, actions in groupby(script.actions, lambda action: isinstance(action, str)):
        if is_move:
            yield from _lines(map(str, actions))
        else:
            yield from ({"do": done_steps(subject)[int(number)]} for number in actions)


def _lines(moves: Iterable[str]) -> Iterator[str]:
    line = ""
    for move in moves:
        if line and len(line) + len(move) > _WIDTH:
            yield line
            line = ""
        line += f", {move}" if line else move
    yield line


def _givens(record: Record, setup: Setup) -> Iterator[object]:
    """Ways to give the shuffles, from the plainest to the surest."""
    shuffles = record.shuffles
    ends = [each.at for each in shuffles[1:]] + [len(record.events)]
    by_zone = [
        _by_zone(each, end, record, setup) for each, end in zip(shuffles, ends, strict=False)
    ]
    whole = [" ".join(each.cards) for each in shuffles]
    for given in (by_zone, whole):
        yield given[0] if len(given) == 1 else given


def _by_zone(shuffle: Shuffled, end: int, record: Record, setup: Setup) -> object:
    """The cards dealt before play first stops, by zone, and those drawn later."""
    faces, places = setup.program.deck.faces, setup.places
    stop = next((at for at in record.stops if at > shuffle.at), end)
    dealt: dict[int, list[str]] = {}
    gone: set[int] = set()
    for at in range(shuffle.at, end):
        kind, *words = record.events[at]
        if kind == Event.TRANSFER and words[1] == shuffle.zone and words[0] not in gone:
            gone.add(words[0])
            zone = words[2] if at < stop else shuffle.zone
            dealt.setdefault(zone, []).append(faces[setup.pack[words[0]]].name)
    if not dealt or any(places[zone].slot for zone in dealt):
        return " ".join(shuffle.cards)
    order = {face.name: at for at, face in enumerate(faces)}
    given: dict[str, list[str]] = {}
    for zone, cards in dealt.items():
        place = places[zone]
        if not place.zone.ordered:
            cards.sort(key=order.__getitem__)
        elif zone != shuffle.zone:
            cards.reverse()
        owners = given.setdefault(place.zone.name, ["-"] * setup.owners(place.zone))
        owners[place.owner or 0] = " ".join(cards)
    return {zone: cards if len(cards) > 1 else cards[0] for zone, cards in given.items()}


def _tried(name: str, scenario: dict[str, object], subject: Side, other: Side) -> Example:
    text = "\n".join(_yaml({name: scenario})) + "\n"
    holds = passes(subject, text)
    return Example(text, holds, holds and not passes(other, text))


def passes(side: Side, text: str) -> bool:
    """Whether a scenario checks and holds, as it would if it were pasted into the definition."""
    body = "".join(f"  {line}\n" for line in text.splitlines())
    source, report = Source("example", f"rulerun: 1\nscenarios:\n{body}"), Report()
    root = Mapping(source.beginning)
    try:
        add_scenarios(source, root, report)
        if report.errors:
            return False
        definition = side.rewritten(side.document.root, root.mapping("scenarios")).definition
    except DefinitionError:
        return False
    return all(Stage(definition).play(each) is None for each in definition.scenarios)


def _scalar(value: object, in_flow: bool = False) -> str:
    """Quoted only where YAML needs it. The language reads every scalar as text."""
    text = str(value)
    special = r"^[-?:,\[\]{}#&*!|>'\"%@`](?!\d)|^\s|\s$|:$|: | #|\n|^$"
    if re.search(special, text) or (in_flow and re.search(r"[,\[\]{}:?]", text)):
        return yaml.safe_dump(text, default_style='"', allow_unicode=True, width=10**9).strip()
    return text


def _flow(value: object) -> str | None:
    """On one line, if it is flat."""
    if not isinstance(value, dict | list):
        return _scalar(value)
    parts = list(value.values()) if isinstance(value, dict) else value
    if any(isinstance(part, dict | list) for part in parts):
        return None
    if isinstance(value, dict):
        return (
            "{"
            + ", ".join(f"{_scalar(k, True)}: {_scalar(v, True)}" for k, v in value.items())
            + "}"
        )
    return f"[{', '.join(_scalar(part, True) for part in parts)}]"


def _yaml(value: object) -> Sequence[str]:
    """Lines, laid out as the shipped games' scenarios are."""
    lines: list[str] = []
    if isinstance(value, list):
        for item in value:
            first, *rest = _yaml(item)
            lines += [f"- {first}", *(f"  {line}" for line in rest)]
    elif isinstance(value, dict):
        for key, inner in value.items():
            flat = (
                None if key in ("steps", "given") and not isinstance(inner, str) else _flow(inner)
            )
            if flat and (len(flat) < _WIDTH or not isinstance(inner, dict | list)):
                lines.append(f"{_scalar(key)}: {flat}")
            else:
                lines += [f"{_scalar(key)}:", *(f"  {line}" for line in _yaml(inner))]
    else:
        lines.append(_scalar(value))
    return lines
