"""Lays a report out as one page. The template escapes all text; only charts go in as markup."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from importlib.resources import files

import jinja2

from rulerun.balance import charts
from rulerun.balance.results import Difference, Estimate, Results, Variant
from rulerun.balance.topics import TOPICS, TRAINED_TOPICS, VERDICT_TOPICS, Topic
from rulerun.balance.wording import amount, between
from rulerun.diagnostics.phrases import printable
from rulerun.model.setup import spelt_option

_HISTOGRAMS = {
    "spread": "Share of scores",
    "length": "Share of games",
    "choices": "Share of decisions",
}
_PLACES = ("seat_wins", "dealer_wins", "seat_leads", "dealer_leads", "seat_scores", "dealer_scores")
_SHOWN_AS = {"seat_scores": "seat_leads", "dealer_scores": "dealer_leads"}
"""Raw scores are in the JSON. The page sets them against the table's mean."""
_MOST_CHARTED, _MOST_UNFOLDED = 24, 14
"""In rows."""


@dataclass(frozen=True)
class _Cell:
    estimate: Estimate | None
    is_marked: bool


@dataclass(frozen=True)
class _Section:
    key: str
    topic: Topic
    chart: str
    rows: dict[str, list[_Cell]]

    @property
    def games(self) -> tuple[int, int]:
        """The fewest and the most that a figure rests on."""
        games = [c.estimate.games for cells in self.rows.values() for c in cells if c.estimate]
        return min(games), max(games)

    @property
    def is_long(self) -> bool:
        return len(self.rows) > _MOST_UNFOLDED


def page(report: Results) -> str:
    environment = jinja2.Environment(
        autoescape=True, undefined=jinja2.StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    environment.filters.update(amount=amount, between=between, spelt=spelt_option)
    environment.filters["commas"] = "{:,}".format
    template = environment.from_string((files(__package__) / "page.html").read_text("utf-8"))
    sections = list(_sections(report.variants))
    present = {key for each in report.variants for key in each.figures}
    return printable(
        template.render(
            report=report,
            trained=list(_trained_sections(report.variants)),
            sections=sections,
            shown={each.key for each in sections},
            absent=[topic for key, topic in TOPICS.items() if topic.absence and key not in present],
            topics=TOPICS,
            questions=VERDICT_TOPICS,
            colours=charts.COLOURS,
        )
    )


def _trained_sections(variants: Sequence[Variant]) -> Iterator[_Section]:
    """Play that has not been learnt says nothing of the game, so only the JSON has it."""
    plays = [each.trained for each in variants]
    for key, topic in TRAINED_TOPICS.items():
        series = [{} if play.doubt else play.figures.get(key, {}) for play in plays]
        if any(series):
            rows = _rows(key, series, [play.differences for play in plays])
            chart = _dots(key, topic, series) if topic.axis and key != "tallies" else ""
            yield _Section(f"trained_{key}", topic, chart, rows)


def _sections(variants: Sequence[Variant]) -> Iterator[_Section]:
    tests = [each.differences if len(variants) > 1 else each.edges for each in variants]
    for key, topic in TOPICS.items():
        series = [_worth_showing(each, key) for each in variants]
        if any(series):
            yield _Section(key, topic, _chart(variants, key, series), _rows(key, series, tests))


def _worth_showing(variant: Variant, key: str) -> Mapping[str, Estimate]:
    """Not what the form of the game settles: that a lone side wins, or the winner takes all."""
    figures = variant.figures.get(key, {})
    is_one_side = "Winning margin" not in variant.figures["spread"]
    always_wins = is_one_side and variant.figures["seat_wins"]["Seat 0"].value == 1
    if _SHOWN_AS.get(key) in variant.figures or (
        is_one_side and key in (*_SHOWN_AS, "dealer_wins")
    ):
        return {}
    if key == "seat_wins" and is_one_side:
        return {} if always_wins else {"Seat 0": figures["Seat 0"]}
    if key == "skill" and always_wins:
        return {name: each for name, each in figures.items() if each.unit == "number"}
    if key == "spread" and all(e.interval == (e.value, e.value) for e in figures.values()):
        return {}
    if key == "length" and "rounds" in variant.histograms:
        return {name: each for name, each in figures.items() if name != "Steps in a game"}
    return figures


def _rows(
    key: str, series: charts.Series, tests: Sequence[Sequence[Difference]]
) -> dict[str, list[_Cell]]:
    marked = [
        {
            each.figure
            for each in own
            if each.real and key in (each.topic, _SHOWN_AS.get(each.topic))
        }
        for own in tests
    ]
    return {
        name: [_Cell(own.get(name), name in real) for own, real in zip(series, marked, strict=True)]
        for name in dict.fromkeys(name for figures in series for name in figures)
    }


def _chart(variants: Sequence[Variant], key: str, series: charts.Series) -> str:
    topic = TOPICS[key]
    if key in _HISTOGRAMS:
        own = "rounds" if key == "length" and "rounds" in variants[0].histograms else key
        bins = [each.histograms.get(own, {}) for each in variants]
        return charts.histogram(bins, topic.axis, _HISTOGRAMS[key])
    if key not in _PLACES:
        series = [
            {name.partition(": ")[0]: e for name, e in figures.items() if e.unit == "share"}
            for figures in series
        ]
    return _dots(key, topic, series)


def _dots(key: str, topic: Topic, series: charts.Series) -> str:
    rows = len({name for figures in series for name in figures})
    if not 0 < rows <= _MOST_CHARTED:
        return ""
    return charts.dots(series, topic.axis, with_average=key in (*_PLACES, "cards"))
