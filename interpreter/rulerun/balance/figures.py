"""The figures of a report, each worked out from the counts of the games."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np

from rulerun.balance.counting import QUARTERS, WIDTHS, is_match, kinds_of
from rulerun.balance.estimates import Column, Question, Ratio, Table
from rulerun.balance.results import Estimate
from rulerun.balance.wording import GAPS, place_name, tally_names
from rulerun.runtime.events import Status
from rulerun.simulation.batches import LENGTH, SCORES, STATUS, WINNERS, Plan
from rulerun.simulation.summary import Bin, histogram, side_size

Figures = dict[str, Ratio]
PLACED = ("seat_wins", "seat_scores", "dealer_wins", "dealer_scores")
"""The topics with a figure for each place at the table."""
_GAPS = {
    "seat_wins": GAPS["seat_wins"],
    "dealer_wins": GAPS["dealer_wins"],
    "seat_leads": "Gap in score between seats",
    "dealer_leads": "Gap in a deal's score between places",
}
_BY_PLAYERS = (*PLACED, "seat_leads", "dealer_leads", "skill", "endings")
"""These would differ between two numbers of players in any game."""
_IN_STEP = 0.9
"""A tally that is so correlated with a game's steps measures its length."""
_STAGES = ("A quarter of the way", "Halfway", "Three quarters of the way")


@dataclass(frozen=True)
class Played:
    plan: Plan
    scored: Table
    followed: Table
    contest: Table

    def _by_seat(self, table: Table, first: int, name: str = "result") -> Column:
        return np.array([table[name, first + seat] for seat in range(self.plan.game.players)])

    @cached_property
    def scores(self) -> Column:
        return self._by_seat(self.scored, SCORES)

    @cached_property
    def lengths(self) -> Column:
        return self.scored["result", LENGTH]

    @cached_property
    def tallies(self) -> dict[str, Column]:
        names = tally_names(self.plan.tallies)
        return {name: self.scored["tally", at] for at, name in enumerate(names)}

    @cached_property
    def rounds(self) -> str | None:
        """In a game without choices: the author's own measure of its length, such as battles."""
        if self.plan.has_decisions or not np.ptp(self.lengths):
            return None
        fits = {
            name: np.corrcoef(column, self.lengths)[0, 1]
            for name, column in self.tallies.items()
            if np.ptp(column)
        }
        best = max(fits, key=fits.__getitem__, default=None)
        return best if best and fits[best] >= _IN_STEP else None

    @cached_property
    def figures(self) -> dict[str, Figures]:
        wins = self._by_seat(self.scored, SCORES + self.plan.game.players)
        topics = {
            "seat_wins": {f"Seat {at}": Ratio("share", each) for at, each in enumerate(wins)},
            "seat_scores": {f"Seat {at}": Ratio("number", s) for at, s in enumerate(self.scores)},
            "dealer_wins": self._dealer_wins(wins),
            "dealer_scores": self._dealer_scores(),
            "skill": self._skill(),
            "leads": self._leads(),
            "spread": self._spread(),
            "length": self._length(),
            "endings": self._endings(),
            "choices": self._choices(),
            "moves": self._moves(),
            "preferences": self._preferences(),
            "tallies": {name: Ratio("number", each) for name, each in self.tallies.items()},
        }
        if self.plan.sides > 1:
            topics["seat_leads"] = _centred(topics["seat_scores"])
            topics["dealer_leads"] = _centred(topics["dealer_scores"])
            topics["gaps"] = {name: _gap(topics[t]) for t, name in _GAPS.items() if topics[t]}
        applying = {
            topic: {name: ratio for name, ratio in figures.items() if ratio.games}
            for topic, figures in topics.items()
        }
        return {topic: figures for topic, figures in applying.items() if figures}

    def _dealer_wins(self, wins: Column) -> Figures:
        dealers, games = self.scored["dealer", None].astype(int), np.arange(self.scored.games)
        if dealers.min() == dealers.max():
            return {}
        return {
            place_name(place): Ratio("share", wins[(dealers + place) % len(wins), games])
            for place in range(len(wins))
        }

    def _dealer_scores(self) -> Figures:
        table, places = self.followed, range(self.plan.game.players)
        later = np.maximum(0, table["deals", None] - 1)
        return {place_name(place): Ratio("number", table["gain", place], later) for place in places}

    def _sides_result(self, first: int, name: str) -> Column:
        """In each game of the contest, the mean over the seats that the bot had."""
        seats, games = np.arange(self.plan.game.players), np.arange(self.contest.games)
        is_bot = (seats[:, None] - games) % self.plan.sides == 0
        mean: Column = self._by_seat(self.contest, first, name).mean(0, where=is_bot)
        return mean

    def _skill_and_luck(self, unit: str) -> tuple[Column, Column]:
        first = SCORES + self.plan.game.players if unit == "share" else SCORES
        return self._sides_result(first, "result"), self._sides_result(first, "luck")

    def _skill(self) -> Figures:
        wins, scores = self._skill_and_luck("share"), self._skill_and_luck("number")
        return {
            "Wins with skill": Ratio("share", wins[0]),
            "Wins at random": Ratio("share", wins[1]),
            "Gain in wins": Ratio("points", wins[0] - wins[1]),
            "Change in score": Ratio("number", scores[0] - scores[1]),
        }

    def _leads(self) -> Figures:
        table = self.followed
        if not table["was led", None].any():
            return {}
        is_finished = (table["result", STATUS] == Status.FINISHED).astype(float)
        comebacks = {
            f"{stage}: leader loses": Ratio("share", table["caught", at], table["led", at])
            for at, stage in zip(QUARTERS, _STAGES, strict=True)
        }
        changes = Ratio("number", table["lead changes", None], is_finished)
        return {"Lead changes in a game": changes, **comebacks}

    def _spread(self) -> Figures:
        ranked = np.sort(self.scores, axis=0)[:: -1 if self.plan.game.highest_wins else 1]
        figures = {"Best score": Ratio("number", ranked[0])}
        if self.plan.sides > 1:
            figures["Winning margin"] = Ratio(
                "number", abs(ranked[0] - ranked[side_size(self.plan)])
            )
            figures["Best to worst"] = Ratio("number", abs(ranked[0] - ranked[-1]))
        return figures

    def _length(self) -> Figures:
        figures = {f"{self.plan.unit.capitalize()} in a game": Ratio("number", self.lengths)}
        if self.rounds:
            figures[f"{self.rounds.capitalize()} in a game"] = Ratio(
                "number", self.tallies[self.rounds]
            )
        if is_match(self.plan):
            figures["Deals in a game"] = Ratio("number", self.followed["deals", None])
        return figures

    def _endings(self) -> Figures:
        status = self.scored["result", STATUS]
        return {
            "Tied": Ratio(
                "share", (self.scored["result", WINNERS] > side_size(self.plan)).astype(float)
            ),
            "Endless": Ratio("share", (status == Status.ENDLESS).astype(float)),
            "Truncated": Ratio("share", (status == Status.TRUNCATED).astype(float)),
        }

    def _choices(self) -> Figures:
        table = self.followed
        return {
            "Legal moves at a decision": Ratio(
                "number", table["legal moves", None], table["result", LENGTH]
            ),
            "Forced moves": Ratio("share", table["width", 0], table["result", LENGTH]),
        }

    def _kinds(self, table: Table) -> list[tuple[str, str]]:
        """Those that were ever legal, in the definition's order, and any move that never was."""
        names = kinds_of(self.plan).names
        kinds = {kind for _, kind in table.columns if isinstance(kind, tuple)}
        kinds |= {(name, name) for name in set(names) - {name for name, _ in kinds}}

        def order(kind: tuple[str, str]) -> tuple[int, int, str]:
            number = re.search(r" (-?[0-9]+)$", kind[1])
            return names.index(kind[0]), int(number[1]) if number else 0, kind[1]

        return sorted(kinds, key=order)

    def _moves(self) -> Figures:
        table = self.followed
        return {
            kind[1]: Ratio("share", table["made", kind], table["result", LENGTH])
            for kind in self._kinds(table)
        }

    def _preferences(self) -> Figures:
        table = self.contest
        return {
            kind[1]: Ratio("share", table["preferred", kind], table["offered", kind])
            for kind in self._kinds(table)
        }

    def fairness(self) -> Iterator[Question]:
        """Whether each place at the table does better or worse than the average of them all."""
        for topic in PLACED:
            if len(figures := self.figures.get(topic, {})) > 1:
                mean = np.mean([each.counted for each in figures.values()], axis=0)
                for name, each in figures.items():
                    yield Question(topic, name, each, Ratio(each.unit, mean, each.among))

    def skill(self) -> Iterator[Question]:
        if self.contest.games:
            wins, scores = self._skill_and_luck("share"), self._skill_and_luck("number")
            yield Question("skill", "Gain in wins", *(Ratio("share", each) for each in wins))
            yield Question("skill", "Change in score", *(Ratio("number", each) for each in scores))

    def gaps(self) -> Iterator[Question]:
        """Whether the best place does better than the worst."""
        for topic, name in _GAPS.items():
            if name in self.figures.get("gaps", {}):
                worst, *_, best = sorted(self.figures[topic].values(), key=lambda each: each.value)
                yield Question("gaps", name, best, worst)

    @cached_property
    def _comparable(self) -> dict[str, Figures]:
        """A place is set against its table's mean, so what befalls all of them is no change."""
        if self.plan.sides == 1:
            return self.figures
        figures = {t: each for t, each in self.figures.items() if not t.endswith("_scores")}
        return figures | {t: _centred(figures[t]) for t in PLACED if t in figures}

    def changes_from(self, first: "Played") -> Iterator[Question]:
        is_alike = self.plan.game.players == first.plan.game.players
        for topic, figures in self._comparable.items():
            for name, figure in figures.items() if is_alike or topic not in _BY_PLAYERS else ():
                if other := first._comparable.get(topic, {}).get(name):
                    yield Question(topic, name, figure, other)

    def widths(self) -> dict[str, Estimate]:
        decisions, lows = self.followed["result", LENGTH], (1, *(most + 1 for most in WIDTHS))
        names = [*map(_span, lows, WIDTHS), f"over {WIDTHS[-1]}"]
        return {
            name: Ratio("share", self.followed["width", at], decisions).estimate()
            for at, name in enumerate(names)
        }


def _centred(places: Figures) -> Figures:
    """Each less the mean of them all."""
    mean = np.mean([each.counted for each in places.values()], axis=0) if places else 0
    return {name: _less(each, mean) for name, each in places.items()}


def _gap(places: Figures) -> Ratio:
    worst, *_, best = sorted(places.values(), key=lambda each: each.value if each.games else 0)
    return _less(best, worst.counted)


def _less(figure: Ratio, column: Column | float) -> Ratio:
    unit: Literal["number", "points"] = "number" if figure.unit == "number" else "points"
    return Ratio(unit, figure.counted - column, figure.among)


def _span(least: int, most: int) -> str:
    return f"{least:,} to {most:,}" if most > least else f"{least:,}"


def histograms(variants: Sequence[Played]) -> list[dict[str, dict[str, Estimate]]]:
    """By variant and topic. The variants share their bins."""
    score_bins = _bins([each.scores for each in variants])
    length_bins = _bins([each.lengths for each in variants])
    rounds = [each.tallies[each.rounds][None, :] for each in variants if each.rounds]
    round_bins = _bins(rounds) if len(rounds) == len(variants) else None
    return [
        {
            "spread": _shares(each.scores, score_bins),
            "length": _shares(each.lengths[None, :], length_bins),
            **({"choices": each.widths()} if "choices" in each.figures else {}),
            **({"rounds": _shares(rounds[at], round_bins)} if round_bins else {}),
        }
        for at, each in enumerate(variants)
    ]


def _bins(columns: Sequence[Column]) -> list[Bin]:
    counts: Counter[int] = Counter()
    for column in columns:
        values, found = np.unique(column, return_counts=True)
        counts.update(dict(zip(map(int, values), map(int, found), strict=True)))
    return histogram(counts)


def _shares(rows: Column, bins: Sequence[Bin]) -> dict[str, Estimate]:
    def share(each: Bin) -> Estimate:
        inside = (float(each.least) <= rows) & (rows <= float(each.most))
        return Ratio("share", inside.mean(axis=0)).estimate()

    return {_span(each.least, each.most): share(each) for each in bins}
