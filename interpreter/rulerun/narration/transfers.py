"""Words for cards that move, turn over or are shown: a run of them in as few lines as read well."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from rulerun.engine.notation import Card
from rulerun.engine.rules import Rules
from rulerun.model.setup import Place
from rulerun.narration.wording import cards_phrase, joined, owner_of, place_name, zone_name
from rulerun.views.happenings import Shown, Transferred, Turned
from rulerun.views.pieces import Phrase, Seats, side_of

_MOST_CARDS_IN_A_LINE = 10
_MOST_SLOTS_NAMED = 2
_MOST_SEATS_NAMED = 6


class Transfers:
    def __init__(self, rules: Rules) -> None:
        self._players, self._side = rules.setup.players, side_of(rules.setup)
        self._order = {card: at for at, card in enumerate(rules.notation.cards)}
        self._pack = len(rules.setup.pack)
        own = [zone for zone in rules.setup.program.zones if zone.per == "player"]
        self._hand = min(own, key=lambda zone: zone.seen_by in ("everyone", "nobody"), default=None)
        """The zone that is meant when cards just go to a seat."""

    def name(self, place: Place) -> Phrase:
        return place_name(place, self._side)

    def _is_hand(self, place: Place) -> bool:
        return place.zone is self._hand and place.slot is None

    def holder(self, place: Place) -> Phrase:
        return (owner_of(place),) if self._is_hand(place) else self.name(place)

    def _holders(self, places: Sequence[Place]) -> Phrase:
        first = places[0]
        if len(places) == 1:
            return self.holder(first)
        numbered = Seats if first.zone.per == "player" else self._side
        owners = numbered.of(*(place.owner or 0 for place in places))
        if self._is_hand(first):
            return (owners,)
        return (*self.name(replace(first, owner=None)), " of ", owners)

    def lines(self, run: Sequence[Transferred]) -> Iterator[Phrase]:
        for _, found in groupby(self._merged(run), _route):
            group = list(found)
            seen = [sum(map(bool, each.cards)) for each in group if any(each.cards)]
            if line := self._in_turn(group):
                yield line
            elif len(seen) > 1 and sum(seen) > _MOST_CARDS_IN_A_LINE:
                yield from (self._line([each]) for each in group)
            else:
                yield self._line(group)

    def _merged(self, run: Sequence[Transferred]) -> Iterator[Transferred]:
        """Cards dealt round from one place are told hand by hand. All else keeps its order."""
        for source, found in groupby(_by_rows(run), lambda each: each.source):
            merged: dict[tuple[Place, bool], Transferred] = {}
            for each in found:
                earlier = merged.get((each.target, each.under))
                cards = (earlier.cards if earlier else ()) + each.cards
                if source.owner is None and not each.target.zone.ordered:
                    cards = tuple(sorted(cards, key=self._rank))
                merged[each.target, each.under] = replace(each, cards=cards)
            yield from merged.values()

    def _in_turn(self, group: list[Transferred]) -> Phrase | None:
        """For single cards laid round and round, or by very many."""
        first, sources = group[0], list(dict.fromkeys(each.source for each in group))
        goes_round = all(
            len(each.cards) == 1 and each.source == sources[at % len(sources)]
            for at, each in enumerate(group)
        )
        is_long = len(group) > min(len(sources), _MOST_SEATS_NAMED)
        if not (goes_round and is_long and len(sources) > 1) or any(s.slot for s in sources):
            return None
        cards = cards_phrase([each.cards[0] for each in group])
        return (*self._to(first), ", from ", *self._holders(sources), " in turn: ", *cards, ".")

    def _to(self, transfer: Transferred) -> Phrase:
        return ("Under " if transfer.under else "To ", *self.name(transfer.target))

    def aside(self, seat: int, slots: Collection[int], run: Sequence[Transferred]) -> Phrase | None:
        """What a move does with the mover's cards, if that is short. It names these `slots`."""
        merged = list(self._merged(run))
        if not 0 < len(merged) <= 2:
            return None

        def is_own(place: Place) -> bool:
            return place.zone.per == "player" and place.owner == seat

        def is_understood(place: Place) -> bool:
            return is_own(place) and (place.slot in slots if slots else self._is_hand(place))

        def name(place: Place) -> Phrase:
            return (zone_name(place),) if is_own(place) else self.holder(place)

        parts: list[Phrase] = []
        for each in merged:
            source, target = each.source, each.target
            if not (is_own(source) or is_own(target)):
                return None
            part = cards_phrase(each.cards)
            if is_understood(target) and not is_own(source):
                part = ("gets ", *part)
            elif target.owner not in (None, seat):
                part = ("gives ", *part)
            if not is_understood(source):
                part += (" from ", *name(source))
            if not is_understood(target):
                part += (" under " if each.under else " to ", *name(target))
            parts.append(part)
        return joined(", ", parts)

    def _rank(self, card: Card | None) -> int:
        return self._order[card] if card else self._pack

    def _line(self, group: list[Transferred]) -> Phrase:
        first = group[0]
        parts: list[Phrase] = []
        if first.source == first.target:
            head: Phrase = ("Under " if first.under else "On top of ", *self.name(first.target))
            parts.append(cards_phrase(first.cards))
        elif first.source.owner is not None and first.target.owner is None:
            head = self._to(first)
            parts += [(*cards_phrase(t.cards), " from ", *self.holder(t.source)) for t in group]
        elif first.source.owner is None and first.target.owner is not None:
            head = ("From ", *self.name(first.source))
            for (cards, _), run in groupby(group, lambda t: (t.cards, t.target.slot)):
                targets = sorted((each.target for each in run), key=lambda place: place.owner or 0)
                to = " each to " if len(targets) > 1 else " to "
                parts.append((*cards_phrase(cards), to, *self._holders(targets)))
        else:
            head = ("From ", *self.holder(first.source), " to ", *self.holder(first.target))
            if is_within_seat(first):
                head = ("From ", *self.name(first.source), " to ", zone_name(first.target))
            parts.append(cards_phrase(first.cards))
        return (*head, ": ", *joined(", ", parts), ".")

    def turns(self, run: Sequence[Turned]) -> Iterator[Phrase]:
        for face_up, found in groupby(run, lambda turn: turn.face_up):
            turns, way = list(found), f"face {'up' if face_up else 'down'}"
            rows = [(row, list(t)) for row, t in groupby(turns, lambda turn: _row(turn.place))]
            if len(turns) == 1:
                yield (turns[0].card, f" is turned {way} in ", *self.name(turns[0].place), ".")
            elif len(rows) == len(turns):
                each = ((turn.card, *self._where(turn.place)) for turn in turns)
                yield (f"Turned {way}: ", *joined(", ", each), ".")
            else:
                for row, own in rows:
                    cards = cards_phrase([turn.card for turn in own])
                    if own[0].place.slot:
                        cards = joined(", ", ((t.card, f" at {t.place.label}") for t in own))
                    yield (f"Turned {way} in ", *self.name(row), ": ", *cards, ".")

    def _where(self, place: Place) -> Phrase:
        return (" (", owner_of(place), ")") if self._is_hand(place) else (" in ", *self.name(place))

    def showing(self, shown: Shown, then: Transferred | None) -> Phrase:
        """`then` is as many cards leaving the same place straight afterwards."""
        audience: Phrase = ()
        if len(shown.seats) < self._players:
            audience = (" to ", Seats(shown.seats) if shown.seats else "nobody")
        cards, place = cards_phrase(shown.cards), shown.place
        told: Phrase = ("Shown", *audience, " from ", *self.name(place), ": ", *cards)
        if self._is_hand(place):
            told = (owner_of(place), " shows ", *cards, *audience)
        if then is None:
            return (*told, ".")
        # Cards that move unseen need not be those that were shown, so they are not said to be.
        same, alike = ("it goes", "one goes") if len(then.cards) == 1 else ("they go", "as many go")
        what = same if all(then.cards) else alike
        return (*told, f", and {what} to ", *self.holder(then.target), ".")


def is_within_seat(transfer: Transferred) -> bool:
    source, target = transfer.source, transfer.target
    return source.zone.per == target.zone.per == "player" and source.owner == target.owner


def _row(place: Place) -> Place:
    """All the slots of which this may be one."""
    return replace(place, slot=None)


def _by_rows(run: Sequence[Transferred]) -> Iterator[Transferred]:
    """Where many slots are emptied, or filled with unseen cards, only their row is named."""
    emptied = Counter(map(_row, {each.source for each in run}))
    filled = Counter(map(_row, {each.target for each in run if not any(each.cards)}))
    for each in run:
        source, target = _row(each.source), _row(each.target)
        fills_row = filled[target] > _MOST_SLOTS_NAMED and not any(each.cards)
        yield replace(
            each,
            source=source if emptied[source] > _MOST_SLOTS_NAMED else each.source,
            target=target if fills_row else each.target,
        )


def _route(transfer: Transferred) -> object:
    """Transfers with the same route are told in one line."""
    source, target = transfer.source, transfer.target
    if (source.owner is None) == (target.owner is None):
        return source, target, source == target and transfer.under
    return (source, target.zone) if source.owner is None else (source.zone, target, transfer.under)
