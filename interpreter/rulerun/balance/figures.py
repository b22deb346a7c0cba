"""The figures of a report, each worked out from the counts of the games."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from rulerun.balance.counting import QUARTERS, WIDTHS, Labels, is_match
from rulerun.balance.estimates import Column, Question, Ratio, Table
from rulerun.balance.results import Estimate
from rulerun.balance.wording import place_name
from rulerun.runtime.events import Status
from rulerun.simulation.batches import LENGTH, SCORES, STATUS, WINNERS, Plan
from rulerun.simulation.summary import Bin, histogram, side_size

Figures = dict[str, Ratio]
PLACED = ("seat_wins", "seat_scores", "dealer_wins", "dealer_scores")
"""The topics with a figure for each place at the table."""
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
        }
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
        names = Labels(self.plan).names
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

    def changes_from(self, first: "Played") -> Iterator[Question]:
        for topic, figures in self.figures.items():
            for name, figure in figures.items():
                if other := first.figures.get(topic, {}).get(name):
                    yield Question(topic, name, figure, other)

    def widths(self) -> dict[str, Estimate]:
        decisions, lows = self.followed["result", LENGTH], (1, *(most + 1 for most in WIDTHS))
        names = [*map(_span, lows, WIDTHS), f"over {WIDTHS[-1]}"]
        return {
            name: Ratio("share", self.followed["width", at], decisions).estimate()
            for at, name in enumerate(names)
        }


def _span(least: int, most: int) -> str:
    return f"{least:,} to {most:,}" if most > least else f"{least:,}"


def histograms(variants: Sequence[Played]) -> list[dict[str, dict[str, Estimate]]]:
    """By variant and topic. The variants share their bins."""
    score_bins = _bins([each.scores for each in variants])
    length_bins = _bins([each.lengths for each in variants])
    return [
        {
            "spread": _shares(each.scores, score_bins),
            "length": _shares(each.lengths[None, :], length_bins),
            **({"choices": each.widths()} if "choices" in each.figures else {}),
        }
        for each in variants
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
