"""Who sits at a table, and each way in which a seat changes hands."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import count
from typing import Self

from rulerun.bots.seats import DEFAULT_BOT, HUMAN
from rulerun.diagnostics.phrases import one_line
from rulerun.session.session import Viewer
from rulerun.syntax.reader import INVISIBLE
from rulerun.web import limits
from rulerun.web.requests import Refused
from rulerun.web.tokens import NoTable

PACES = {"slow": 1.7, "normal": 1.0, "fast": 0.4, "instant": 0.0}
"""How long bots and pauses take, against the normal."""
_RETIRED_KEPT = 100


@dataclass(frozen=True)
class Invitation:
    seat: int
    name: str


@dataclass(frozen=True)
class Seating:
    """All of a table but its game."""

    id: str
    game: str
    """Its key in the catalogue."""
    options: dict[str, str]
    """Those that were chosen. The rest follow the definition's defaults, if they change."""
    kinds: list[str]
    names: list[str]
    keys: dict[str, Viewer]
    """Whose each token is, by its hash."""
    pace: str
    round: int = 1
    """Counts the games played here."""
    stand_ins: list[int] = field(default_factory=list)
    """The people's seats that a bot plays for now."""
    invitations: dict[str, Invitation] = field(default_factory=dict)
    """By key. A seat stays its owner's until the invitation is taken up."""
    retired: list[str] = field(default_factory=list)
    """The keys of former owners and of lapsed invitations, so that they can be told why."""
    ended_by: str = ""
    """Who cut this round's game short, if anyone did."""

    @property
    def people(self) -> list[int]:
        return [seat for seat, kind in enumerate(self.kinds) if kind == HUMAN]

    @property
    def given_names(self) -> list[str]:
        """For a record: none, unless somebody has a name of their own."""
        return [] if self.names == usual_names(self.kinds) else self.names

    def is_played_by_bot(self, seat: int) -> bool:
        return self.kinds[seat] != HUMAN or seat in self.stand_ins

    def viewer(self, key: str) -> Viewer:
        """Someone who is invited has no seat until they arrive."""
        if key in self.retired:
            raise Refused("This link's seat is someone else's now. Ask them for a new link.", 410)
        if key not in self.keys and key not in self.invitations:
            raise NoTable
        return self.keys.get(key)

    def with_stand_in(self, seat: int, is_standing_in: bool) -> Self:
        others = [each for each in self.stand_ins if each != seat]
        return replace(self, stand_ins=sorted([*others, seat]) if is_standing_in else others)

    def inviting(self, key: str, invitation: Invitation) -> Self:
        seating = self._uninvited(invitation.seat)
        return replace(seating, invitations=seating.invitations | {key: invitation})

    def on_arrival(self, key: str) -> Self:
        """An owner's return ends the invitation to their seat, and a guest's arrival takes it."""
        if (invitation := self.invitations.get(key)) is None:
            return self._uninvited(self.viewer(key))
        seat, names = invitation.seat, list(self.names)
        others = names[:seat] + names[seat + 1 :]
        names[seat] = unique(invitation.name or "Guest", others)
        seating = self._retiring([old for old, viewer in self.keys.items() if viewer == seat])
        invitations = {old: each for old, each in seating.invitations.items() if old != key}
        keys = seating.keys | {key: seat}
        seating = replace(seating, names=names, keys=keys, invitations=invitations)
        return seating.with_stand_in(seat, False)

    def _uninvited(self, viewer: Viewer) -> Self:
        return self._retiring([k for k, each in self.invitations.items() if each.seat == viewer])

    def _retiring(self, keys: list[str]) -> Self:
        return replace(
            self,
            keys={key: each for key, each in self.keys.items() if key not in keys},
            invitations={key: each for key, each in self.invitations.items() if key not in keys},
            retired=[*self.retired, *keys][-_RETIRED_KEPT:],
        )

    def for_players(self, players: int) -> Self:
        """Bots join at the end, or the last of them leave. There must be room for the people."""
        bots = [seat for seat, kind in enumerate(self.kinds) if kind != HUMAN]
        kept = sorted([*self.people, *bots[: players - len(self.people)]])
        kind = self.kinds[bots[0]] if bots else DEFAULT_BOT
        kinds = [self.kinds[seat] for seat in kept] + [kind] * (players - len(kept))
        usual = usual_names(self.kinds)
        own = ["" if self.names[seat] == usual[seat] else self.names[seat] for seat in kept]
        return replace(
            self,
            kinds=kinds,
            names=filled_names(own + [""] * (players - len(kept)), kinds),
            keys={k: None if at is None else kept.index(at) for k, at in self.keys.items()},
            stand_ins=[kept.index(seat) for seat in self.stand_ins],
            invitations={
                key: replace(each, seat=kept.index(each.seat))
                for key, each in self.invitations.items()
            },
        )


def checked_name(typed: str) -> str:
    if len(name := one_line(INVISIBLE.sub("", typed))) > limits.NAME_LENGTH:
        raise Refused(f"A name has at most {limits.NAME_LENGTH} characters.")
    return name


def usual_names(kinds: Sequence[str]) -> list[str]:
    return [f"{'Seat' if kind == HUMAN else 'Bot'} {seat}" for seat, kind in enumerate(kinds)]


def unique(name: str, others: Sequence[str]) -> str:
    """With a number after it, if it is taken."""
    taken = {other.casefold() for other in others}
    numbered = (name if number == 1 else f"{name} ({number})" for number in count(1))
    return next(each for each in numbered if each.casefold() not in taken)


def filled_names(typed: Sequence[str], kinds: Sequence[str]) -> list[str]:
    """No two are alike, and none is blank."""
    names: list[str] = []
    for own, usual in zip(typed, usual_names(kinds), strict=True):
        names.append(unique(own or usual, names))
    return names
