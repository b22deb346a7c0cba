"""Plain answers to an author's questions, from the figures of trained play."""

from collections.abc import Iterator, Sequence
from math import comb

from rulerun.balance.pooling import Pooled
from rulerun.balance.results import Difference, Verdict
from rulerun.balance.routines.memory import Unit
from rulerun.balance.trained import CAREFUL_EDGE, CAREFUL_WINS, SLIPS_COST, TrainedPlay
from rulerun.balance.wording import GAPS, amount, between, shown, who
from rulerun.diagnostics.phrases import listed

_SLIGHT = {"points": 0.01, "number": 0.03}
"""A smaller gap is even, and a smaller change is slight. A number is a share of its like."""
_DOMINANT, _DEAD, _FEWEST_OFFERS = 0.8, 0.01, 100
"""Every training must take a move so often, or so seldom, of so many chances in all."""
_DECISIVE, _STANDING_OUT = 1 / 3, 1.5
"""A card dominates if it sways the chance of a win so far, or so many times as far as any."""
_NAMED = 3
_SLIPPING = f"move at random 1 time in {Unit.SLIPS}"


def verdicts(
    play: TrainedPlay, first: TrainedPlay | None, changes: Sequence[Difference], rounds: str | None
) -> list[Verdict]:
    """Against the `first` variant, if there is one. `rounds` is a tally that gives the length."""
    if play.doubt:
        return []
    judge = _Judge(play, rounds) if first is None else _Comparer(play, rounds, first, changes)
    found = [judge.fairness() if play.sides > 1 else judge.outcome()]
    found += [judge.skill()] if "care" in play.figures else []
    return [*found, judge.length(), *judge.dominance()]


def _figure(pooled: Pooled) -> str:
    return shown(pooled.value, pooled.ratio.unit)


def _sentence(parts: Sequence[str]) -> str:
    text = "; ".join(parts)
    return f"{text[0].upper()}{text[1:]}."


class _Judge:
    """Of one variant by itself."""

    def __init__(self, play: TrainedPlay, rounds: str | None) -> None:
        self.play, self.figures = play, play.figures
        self.lengths = (
            ("tallies", rounds) if rounds else ("length", next(iter(play.figures["length"])))
        )

    def gaps(self) -> dict[str, str]:
        """By topic, the gaps between places that are real and not slight, in words."""
        found, tests = {}, len(self.figures["gaps"]) * comb(self.play.players, 2)
        is_match = self.play.watched.rules.setup.deals > 1
        for topic, name in GAPS.items():
            gap = self.figures["gaps"].get(name)
            if gap and gap.is_above(0, tests) and gap.value >= _SLIGHT[gap.ratio.unit]:
                places = self.figures[topic]
                worst, *_, best = sorted(places, key=lambda place: places[place].value)
                high, low = (who(place, self.play.players) for place in (best, worst))
                if topic == "dealer_leads":
                    points = shown(places[best].value - places[worst].value, "number")
                    found[topic] = f"in a deal, {high} does better than {low} by {points} in score"
                else:
                    start = "by the first deal, " if topic == "dealer_wins" and is_match else ""
                    wins = f"wins {_figure(places[best])} of games"
                    found[topic] = f"{start}{high} {wins}, and {low} {_figure(places[worst])}"
        return found

    def fairness(self) -> Verdict:
        if gaps := self.gaps():
            return Verdict("fairness", "Uneven", _sentence([*gaps.values()]))
        wins = [each.estimate() for each in self.figures["gaps"].values()]
        ends = [end for each in wins if each.unit == "points" for end in each.interval or ()]
        most = f"any gap in wins is within {shown(max(ends), 'points')} points"
        return Verdict("fairness", "Even", f"No seat or place was found to do better: {most}.")

    def outcome(self) -> Verdict:
        figures = self.figures["outcome"]
        text = f"The mean score is {_figure(figures['Score'])}"
        if won := figures.get("Games won"):
            return Verdict("difficulty", f"{_figure(won)} won", f"{text}.")
        return Verdict(
            "difficulty", f"Scores {_figure(figures['Score'])}", _range(figures["Score"])
        )

    def care(self) -> str:
        figures = self.figures["care"]
        if self.play.sides == 1:
            cost = _figure(figures[SLIPS_COST])
            return f"to {_SLIPPING} costs {cost} times the usual swing in score from game to game"
        wins, even = _figure(figures[CAREFUL_WINS]), shown(1 / self.play.sides, "share")
        return f"a careful side wins {wins} against others who {_SLIPPING}, where {even} is even"

    def skill(self) -> Verdict:
        figures = self.figures["care"]
        counts = figures[SLIPS_COST if self.play.sides == 1 else CAREFUL_EDGE].is_above(0)
        return Verdict("skill", "Care pays" if counts else "Mostly luck", _sentence([self.care()]))

    @property
    def unit(self) -> str:
        return self.lengths[1].removesuffix(" in a game").lower()

    def length(self) -> Verdict:
        figure = self.figures[self.lengths[0]][self.lengths[1]]
        return Verdict("length", f"{_figure(figure)} {self.unit}", _range(figure))

    def extremes(self) -> tuple[list[str], list[str]]:
        """The cards and moves that dominate, and the moves that are dead."""
        moves = self.figures.get("preferences", {}) | self.figures.get("picks", {})
        tried = {
            f"“{n}”": e.each for n, e in moves.items() if e.ratio.weights.sum() >= _FEWEST_OFFERS
        }
        return (
            [*self.dominant_cards(), *(n for n, each in tried.items() if each.min() >= _DOMINANT)],
            [name for name, each in tried.items() if each.max() < _DEAD],
        )

    def dominant_cards(self) -> Iterator[str]:
        sway = self.play.sway
        second = max([_SLIGHT["points"], *(each.value for each in [*sway.values()][1:2])])
        for name, each in sway.items():
            is_decisive = each.value >= _DECISIVE and each.is_above(0)
            if is_decisive or each.is_above(_STANDING_OUT * second, len(sway)):
                yield name

    def best_cards(self) -> str:
        cards, sway = self.figures.get("cards", {}), self.play.sway
        sure = [name for name in sway if cards[name].is_above(0, len(cards))][:_NAMED]
        edges = [f"{name} {amount(cards[name].estimate())}" for name in sure]
        return (
            f"What a card adds to the chance of winning a deal: {', '.join(edges)}." if sure else ""
        )

    def dominance(self) -> Iterator[Verdict]:
        dominant, dead = self.extremes()
        if self.figures.keys() & {"preferences", "picks", "cards"}:
            has_moves = len(dominant) > len([*self.dominant_cards()])
            often = f"taken at over {_DOMINANT:.0%} of its chances in every training."
            moves = f"Each move named is {often}" if has_moves else ""
            text = " ".join(filter(None, [self.best_cards(), moves])) or f"No move is {often}"
            yield Verdict("dominant", _names(dominant), text)
        if self.figures.keys() & {"preferences", "picks"}:
            seldom = f"taken at under {_DEAD:.0%} of its chances in every training."
            yield Verdict("dead", _names(dead), f"{'Each' if dead else 'No move'} is {seldom}")


class _Comparer(_Judge):
    def __init__(
        self,
        play: TrainedPlay,
        rounds: str | None,
        first: TrainedPlay,
        changes: Sequence[Difference],
    ) -> None:
        super().__init__(play, rounds)
        self.first = _Judge(first, rounds)
        self.changes = {(each.topic, each.figure): each for each in changes}

    def way(self, topic: str, name: str, scale: float = 1) -> int:
        """2 for up, 1 for slightly up, as much below 0 for down, and 0 if no change is real."""
        change = self.changes.get((topic, name))
        if not (change and change.real):
            return 0
        size = 2 if abs(change.value) >= scale * _SLIGHT[change.unit] else 1
        return size if change.value > 0 else -size

    def course(self, topic: str, name: str) -> str:
        before, after = (judge.figures[topic][name] for judge in (self.first, self))
        return f"from {_figure(before)} to {_figure(after)}"

    def at_most(self, topic: str, name: str, unit: str) -> str:
        """`unit` follows a plain number. A change in a share is in points."""
        change = self.changes[topic, name]
        words = "points" if change.unit == "points" else unit
        return f"The change may be {between(change)} {words}."

    def fairness(self) -> Verdict:
        if self.first.play.sides == 1:
            return super().fairness()
        before, after = self.first.gaps(), self.gaps()
        ways = {t: self.way("gaps", GAPS[t]) for t in GAPS if t in before or t in after}
        moved = [
            f"the {GAPS[t].lower()} goes {self.course('gaps', GAPS[t])}" for t in ways if ways[t]
        ]
        now = (
            f"Now {'; '.join(after.values())}." if after else "No place is now found to do better."
        )
        answer = _answer([*ways.values()], "Less fair", "Fairer")
        return Verdict("fairness", answer, f"{_sentence(moved)} {now}" if moved else now)

    def outcome(self) -> Verdict:
        name = [*self.figures["outcome"]][-1]
        if ("outcome", name) not in self.changes:
            return super().outcome()
        is_up_good = name != "Score" or self.play.watched.rules.setup.program.win.highest
        way = self.way("outcome", name, 0) * (1 if is_up_good else -1)
        bounds = self.at_most("outcome", name, "in score")
        text = f"{name}: {self.course('outcome', name)}. {bounds}"
        return Verdict("difficulty", _answer([way], "Easier", "Harder"), text)

    def skill(self) -> Verdict:
        name = SLIPS_COST if self.play.sides == 1 else CAREFUL_EDGE
        if ("care", name) not in self.changes:
            return super().skill()
        answer = _answer([self.way("care", name)], "More skill", "Less skill")
        course = f"The {name.lower()} goes {self.course('care', name)}"
        bounds = self.at_most("care", name, "times the usual swing")
        return Verdict("skill", answer, f"{course}: now {self.care()}. {bounds}")

    def length(self) -> Verdict:
        if self.lengths not in self.changes:
            return super().length()
        topic, name = self.lengths
        way = self.way(topic, name, self.first.figures[topic][name].value)
        bounds = self.at_most(topic, name, self.unit)
        text = f"A game goes {self.course(topic, name)} {self.unit}. {bounds}"
        answer = "About as long" if abs(way) == 1 else _answer([way], "Longer", "Shorter")
        return Verdict("length", answer, text)

    def dominance(self) -> Iterator[Verdict]:
        pairs = zip(self.extremes(), self.first.extremes(), strict=True)
        news = dict(zip(("dominant", "dead"), pairs, strict=True))
        for verdict in super().dominance():
            now, before = news[verdict.topic]
            new, gone = self.only_in(now, before), self.only_in(before, now)
            parts = [
                f"New: {_names(new)}." if new else "",
                f"No longer: {_names(gone)}." if gone else "",
            ]
            if verdict.topic == "dominant" and (shifts := self.shifts()):
                lead = "Play shifts" if now else "Play shifts, though"
                parts.append(f"{lead}: {'; '.join(shifts)}.")
            text = " ".join(filter(None, parts)) or "No change was found."
            yield Verdict(verdict.topic, verdict.answer, f"{text} {verdict.text}")

    def only_in(self, these: Sequence[str], others: Sequence[str]) -> list[str]:
        """Not a move or a card that may have crossed the line by luck."""
        alike = {change.figure for change in self.changes.values() if not change.real}
        return [name for name in these if name not in others and name.strip("“”") not in alike]

    def shifts(self) -> list[str]:
        """The greatest real changes in how moves are chosen and in what cards are worth."""
        topics = ("preferences", "picks", "cards")
        real = [
            each
            for key, each in self.changes.items()
            if key[0] in topics and abs(self.way(*key, 5)) == 2
        ]
        return [
            f"the edge of {each.figure} goes {self.course(each.topic, each.figure)} points"
            if each.topic == "cards"
            else f"“{each.figure}” goes {self.course(each.topic, each.figure)} of its chances"
            for each in sorted(real, key=lambda each: -abs(each.value))[:_NAMED]
        ]


def _answer(ways: Sequence[int], up: str, down: str) -> str:
    if not any(ways):
        return "No change found"
    if min(ways) < 0 < max(ways):
        return "Mixed"
    answer = up if max(ways) > 0 else down
    return answer if 2 in map(abs, ways) else f"Slightly {answer.lower()}"


def _range(figure: Pooled) -> str:
    return f"That is the mean of a game (interval: {between(figure.estimate())})."


def _names(found: Sequence[str]) -> str:
    return listed(found, "and", 8) if found else "Nothing"
