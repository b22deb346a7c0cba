"""The player counts and options that two definitions share, and those in which they differ."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import zip_longest

from rulerun.diagnostics.errors import DefinitionError
from rulerun.diagnostics.phrases import counted, listed, quoted
from rulerun.model.setup import Setup, describe_players, spelt_option
from rulerun.verify.checking import values_to_try
from rulerun.verify.diff.sides import Setting, Side


def agreed(subject: Side, other: Side, wanted: Setting) -> Setting | None:
    """The setting, with each default that differs given one value. None if a side refuses it."""
    for _ in range(len(subject.definition.program.options) + 1):
        ours, theirs = subject.setup(wanted), other.setup(wanted)
        if ours is None or theirs is None:
            return None
        apart = [n for n, value in ours.options.items() if theirs.options.get(n, value) != value]
        if not apart:
            return wanted
        # One at a time, since later defaults may follow from it.
        tries = [with_option(wanted, apart[0], each.options[apart[0]]) for each in (ours, theirs)]
        wanted = next((t for t in tries if subject.setup(t) and other.setup(t)), tries[0])
    return None


def with_option(setting: Setting, name: str, value: object) -> Setting:
    options = dict(setting.options) | {name: spelt_option(value)}
    return Setting(setting.players, tuple(sorted(options.items())))


def shared_counts(subject: Side, other: Side) -> list[int]:
    """The usual count first, then the fewest, the most and the rest."""
    ours, theirs = subject.definition.program, other.definition.program
    counts = [count for count in ours.player_counts if count in theirs.player_counts]
    first = [ours.default_players, theirs.default_players, *counts[:1], *counts[-1:]]
    return [count for count in dict.fromkeys([*first, *counts]) if count in counts]


def shared_settings(
    subject: Side, other: Side, hints: Iterable[tuple[str, int]] = ()
) -> Iterator[Setting]:
    """Those to play, the likeliest to tell first. `hints` are more values for options."""
    seen: set[object] = set()
    for wanted in _wanted(subject, other, list(hints)):
        setting = agreed(subject, other, wanted)
        if setting and (setup := subject.setup(setting)):
            key = setting.players, tuple(setup.options.items())
            if key not in seen:
                seen.add(key)
                yield setting


def _wanted(subject: Side, other: Side, hints: list[tuple[str, int]]) -> Iterator[Setting]:
    counts = shared_counts(subject, other)
    if not counts:
        return
    ends = [min(counts), max(counts)]
    yield Setting(counts[0])
    usual = _values(subject, other, counts[0])
    for players in ends:
        yield Setting(players)
    yield from (Setting(number) for name, number in hints if name == "players" and number in counts)
    singly = [(name, value) for name, values in usual.items() for value in values]
    for name, value in [*singly, *(hint for hint in hints if hint[0] in usual)]:
        yield with_option(Setting(counts[0]), name, value)
    # Many options at once, for what only shows when they meet each other or a player count.
    for players in ends:
        values = _values(subject, other, players)
        # A number's further values seldom mean another rule.
        values = {n: v[:1] if v and isinstance(v[0], int) else v for n, v in values.items()}
        for row in zip_longest(*values.values()):
            setting = Setting(players)
            for name, each in zip(values, row, strict=True):
                trial = setting if each is None else with_option(setting, name, each)
                setting = trial if agreed(subject, other, trial) else setting
            yield setting
    yield from map(Setting, counts)


def _values(subject: Side, other: Side, players: int) -> dict[str, list[object]]:
    """For each option of both, the values that either would try, but for the subject's default."""
    ours, theirs = subject.setup(Setting(players)), other.setup(Setting(players))
    if ours is None or theirs is None:
        return {}
    tried = _tried(ours), _tried(theirs)
    return {
        name: [each for each in dict.fromkeys([*tried[0][name], *tried[1][name]]) if each != usual]
        for name, usual in ours.options.items()
        if name in theirs.options
    }


def _tried(setup: Setup) -> dict[str, list[int | str]]:
    found = {}
    for option in setup.program.options:
        try:
            found[option.name] = values_to_try(setup, option)
        except DefinitionError:
            found[option.name] = []
    return found


@dataclass(frozen=True)
class Mismatch:
    """One way in which the settings differ."""

    topic: str
    """The same for the same kind of difference, whatever the values."""
    message: str
    setting: Setting | None = None
    """One that the subject can play, and the other cannot or plays otherwise."""
    check: str = "true"
    """A condition that then holds for the subject."""


def mismatches(new: Side, old: Side) -> list[Mismatch]:
    found: dict[str, Mismatch] = {}
    for each in _mismatches(new, old):
        found.setdefault(each.topic, each)
    return list(found.values())


def _mismatches(new: Side, old: Side) -> Iterator[Mismatch]:
    ours, theirs = new.definition.program, old.definition.program
    if ours.player_counts != theirs.player_counts:
        now, was = describe_players(ours.player_counts), describe_players(theirs.player_counts)
        added = (Setting(n) for n in ours.player_counts if n not in theirs.player_counts)
        yield Mismatch(
            "players", f"the game is now for {now}, and was for {was}", next(added, None)
        )
    if ours.default_players != theirs.default_players:
        now, was = counted(ours.default_players, "player"), str(theirs.default_players)
        yield Mismatch("default players", f"the default is now {now}, and was {was}")
    for setting in map(Setting, shared_counts(new, old)):
        here, there = new.setup(setting), old.setup(setting)
        if here and there:
            yield from _options(new, old, setting, here, there)
        elif here or there:
            message = f"{setting} can {'now' if here else 'no longer'} be dealt a game"
            yield Mismatch("playable", message, setting if here else None)
    for setting in shared_settings(new, old):
        here, there = new.setup(setting), old.setup(setting)
        assert here and there
        yield from _packs(setting, here, there)
        if here.teams != there.teams:
            now, was = (counted(each.teams, "team") for each in (here, there))
            yield Mismatch("teams", f"with {setting}, there are now {now}, and were {was}")


def _options(
    new: Side, old: Side, setting: Setting, here: Setup, there: Setup
) -> Iterator[Mismatch]:
    ours, theirs = ({each.name: each for each in s.program.options} for s in (here, there))
    for name in [name for name in theirs if name not in ours]:
        yield Mismatch(f"option {name}", f"the option {quoted(name)} is gone")
    for name, option in ours.items():
        usual = spelt_option(here.options[name])
        if name not in theirs:
            message = f"the option {quoted(name)} is new; only its default, {usual}, is compared"
            yield Mismatch(f"option {name}", message, with_option(setting, name, usual))
            continue
        if usual != (was := spelt_option(there.options[name])):
            message = f"the default of {quoted(name)} is now {usual}, and was {was}"
            yield Mismatch(
                f"default {name}", f"with {setting}, {message}", setting, f"{name} == {usual}"
            )
        allowed = here.allowed[option], there.allowed[theirs[name]]
        takes = [
            (each.least, each.most, set(each.option.allowed), each.option.type.kind)
            for each in allowed
        ]
        if takes[0] != takes[1]:
            edges = [each.least for each in allowed] + [each.most for each in allowed]
            near = [edge + step for edge in edges if edge is not None for step in (0, 1, -1)]
            tries = (with_option(setting, name, value) for value in [*option.allowed, *near])
            only_new = next((t for t in tries if new.setup(t) and not old.setup(t)), None)
            message = f"{quoted(name)} now takes {allowed[0]}, and took {allowed[1]}"
            yield Mismatch(f"values {name}", message, only_new)


def pack_of(setup: Setup) -> list[str]:
    return [setup.program.deck.faces[face].name for face in setup.pack]


def _with_copies(cards: Counter[str]) -> list[str]:
    return [name if copies == 1 else f"{name} × {copies}" for name, copies in cards.items()]


def _packs(setting: Setting, here: Setup, there: Setup) -> Iterator[Mismatch]:
    ours, theirs = Counter(pack_of(here)), Counter(pack_of(there))
    if ours != theirs:
        changes = ("gains", ours - theirs), ("loses", theirs - ours)
        parts = [
            f"{verb} {listed(_with_copies(cards), 'and', 8)}" for verb, cards in changes if cards
        ]
        message = f"with {setting}, the pack {', and '.join(parts)}"
        yield Mismatch("pack", message, setting, f"count(pack) == {len(here.pack)}")
