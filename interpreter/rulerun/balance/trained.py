"""The figures of trained play."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np

from rulerun.balance.estimates import Column, Ratio
from rulerun.balance.kinds import Kinds
from rulerun.balance.pooling import Pooled
from rulerun.balance.results import Difference
from rulerun.balance.routines.memory import Unit
from rulerun.balance.watching import Watched
from rulerun.balance.wording import GAPS, place_name, tally_names
from rulerun.model.tallies import cells

Figures = dict[str, Pooled]
CAREFUL_WINS, CAREFUL_EDGE, SLIPS_COST = (
    "Wins with care",
    "Edge from care",
    "Cost of slips (in usual swings)",
)
_FEWEST_DEALS = 200
"""About so many must have had a card in one hand and not another, for its result to be given."""


@dataclass(frozen=True)
class TrainedPlay:
    watched: Watched

    @property
    def sides(self) -> int:
        return self.watched.rules.setup.sides

    @property
    def players(self) -> int:
        return self.watched.rules.setup.players

    @property
    def has_choices(self) -> bool:
        return bool(self.watched.rules.decisions)

    def _sums(self, name: str, run: str = "careful") -> Column:
        """A row for each word of a field, and a column for each training."""
        return np.array([getattr(lot, run)[name] for lot in self.watched.lots], float).T

    def _sum(self, name: str, run: str = "careful") -> Column:
        first: Column = self._sums(name, run)[0]
        return first

    @cached_property
    def games(self) -> int:
        return int(self._sum("games").sum()) if self.watched.lots else 0

    def _pooled(
        self,
        unit: Literal["share", "points", "number"],
        counted: Column,
        among: Column | None = None,
        run: str = "careful",
    ) -> Pooled:
        games = self._sum("games", run)
        return Pooled(Ratio(unit, counted, games if among is None else among), int(games.sum()))

    @cached_property
    def figures(self) -> dict[str, Figures]:
        if not self.watched.lots:
            return {}
        topics = self._places() if self.sides > 1 else {"outcome": self._outcome()}
        topics |= {"care": self._care(), "length": self._length(), "tallies": self._tallies()}
        topics |= self._choices() | {"cards": self._cards()}
        applying = {
            topic: {name: each for name, each in figures.items() if each.ratio.games}
            for topic, figures in topics.items()
        }
        return {topic: figures for topic, figures in applying.items() if figures}

    def _places(self) -> dict[str, Figures]:
        seats, places = self._sums("seat_wins") / Unit.WIN, self._sums("dealer_wins") / Unit.WIN
        leads, deals = self._sums("dealer_leads") / self.players, self._sum("deals")
        topics = {
            "seat_wins": {f"Seat {at}": self._pooled("share", n) for at, n in enumerate(seats)},
            "dealer_wins": {
                place_name(at): self._pooled("share", n) for at, n in enumerate(places)
            },
            "dealer_leads": {
                place_name(at): self._pooled("number", n, deals) for at, n in enumerate(leads)
            },
        }
        if np.array_equal(np.sort(seats, 0), np.sort(places, 0)):
            del topics["dealer_wins"]  # The first dealer is always the same seat.
        stakes = self._sum("stakes") / self.players**2
        gaps = {}
        for topic, figures in topics.items():
            worst, *_, best = sorted(figures.values(), key=lambda each: each.value)
            gap = best.ratio.counted - worst.ratio.counted
            is_points = topic == "dealer_leads"
            gaps[GAPS[topic]] = (
                self._pooled("number", gap, stakes) if is_points else self._pooled("points", gap)
            )
        return topics | {"gaps": gaps}

    def _outcome(self) -> Figures:
        win = self.watched.rules.setup.program.win
        figures = {"Score": self._pooled("number", self._sum("score") * (1 if win.highest else -1))}
        if win.goal:
            figures["Games won"] = self._pooled("share", self._sum("seat_wins") / Unit.WIN)
        return figures

    def _mean(self, name: str, run: str) -> Column:
        return self._sum(name, run) / self._sum("games", run)

    def _care(self) -> Figures:
        if not self.has_choices:
            return {}
        if self.sides == 1:
            cost = self._mean("score", "careful") - self._mean("score", "careless")
            return {SLIPS_COST: self._pooled("number", cost, self._mean("swing", "careful"))}
        wins, games = (
            self._sum("careful_wins", "careless") / Unit.WIN,
            self._sum("games", "careless"),
        )
        edge = (self.sides * wins - games) / (self.sides - 1)
        return {
            CAREFUL_WINS: self._pooled("share", wins, run="careless"),
            CAREFUL_EDGE: self._pooled("points", edge, run="careless"),
        }

    def _length(self) -> Figures:
        unit = "Decisions" if self.has_choices else "Steps"
        figures = {f"{unit} in a game": self._pooled("number", self._sum("length"))}
        if self.watched.rules.setup.deals > 1:
            figures["Deals in a game"] = self._pooled("number", self._sum("deals"))
        return figures

    def _tallies(self) -> Figures:
        names = tally_names(cells(self.watched.rules.setup))
        rows = zip(names, self._sums("tallies"), strict=True)
        return {name: self._pooled("number", counted) for name, counted in rows}

    @cached_property
    def _kinds(self) -> Kinds:
        return Kinds(self.watched.rules.setup, self.watched.rules.decisions)

    @cached_property
    def _texts(self) -> dict[str, int]:
        rules = self.watched.rules
        return self._kinds.texts(rules.menus, rules.machine(rules.build).row)

    def _choices(self) -> dict[str, Figures]:
        chosen, offered = self._sums("chosen"), self._sums("offered")
        return {
            topic: {text: self._pooled("share", chosen[n], offered[n]) for text, n in kinds.items()}
            for topic, kinds in (("preferences", self._texts), ("picks", self._kinds.picks()))
        }

    def _cards(self) -> Figures:
        """The slope of a deal's win on the copies that a seat took, from the best card down."""
        wins = self._sums("card_wins") * self.players / Unit.WIN
        faces = self.watched.rules.setup.program.deck.faces if self.sides > 1 else ()
        rows = zip(faces, wins, self._sums("card_spread"), strict=False)
        least = _FEWEST_DEALS * self.players * (self.players - 1)
        found = [
            (f.name, self._pooled("points", *row)) for f, *row in rows if row[1].sum() >= least
        ]
        return dict(sorted(found, key=lambda pair: -pair[1].value))

    @cached_property
    def sway(self) -> Figures:
        """By card, the greatest first: a copy's edge, times how many copies seats differ by."""
        usual = self._sum("deals") * self.players * (self.players - 1)
        found = {
            name: self._pooled("points", card.ratio.counted, np.sqrt(card.ratio.weights * usual))
            for name, card in self.figures.get("cards", {}).items()
        }
        return dict(sorted(found.items(), key=lambda pair: -pair[1].value))

    @property
    def doubt(self) -> str:
        return self.watched.doubt

    def changes_from(self, first: "TrainedPlay", variants: int) -> list[Difference]:
        """Each topic is a family of tests, across so many variants besides the first."""
        found = []
        for topic, figures in self.figures.items():
            others = first.figures.get(topic, {})
            shared = [name for name in figures if name in others]
            if self.players != first.players and topic in (*GAPS, "cards"):
                shared = []
            if topic == "care":
                shared = [name for name in shared if name != CAREFUL_WINS]
            found += [
                figures[name].less(others[name], topic, name, variants * max(3, len(shared)))
                for name in shared
            ]
        return found
