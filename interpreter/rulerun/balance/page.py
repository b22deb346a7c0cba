"""Lays a report out as one page. The template escapes all text; only charts go in as markup."""

from collections.abc import Iterator
from dataclasses import dataclass
from importlib.resources import files

import jinja2

from rulerun.balance import charts
from rulerun.balance.figures import PLACED
from rulerun.balance.results import Difference, Estimate, Results
from rulerun.balance.wording import TOPICS, Topic, amount, between
from rulerun.diagnostics.phrases import printable
from rulerun.model.setup import spelt_option

_HISTOGRAMS = {
    "spread": "Share of scores",
    "length": "Share of games",
    "choices": "Share of decisions",
}


@dataclass(frozen=True)
class _Cell:
    estimate: Estimate | None
    edge: Difference | None
    difference: Difference | None


@dataclass(frozen=True)
class _Section:
    key: str
    topic: Topic
    chart: str
    rows: dict[str, list[_Cell]]
    games: int


def page(report: Results) -> str:
    environment = jinja2.Environment(
        autoescape=True, undefined=jinja2.StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    environment.filters.update(amount=amount, between=between, spelt=spelt_option)
    environment.filters["commas"] = "{:,}".format
    template = environment.from_string((files(__package__) / "page.html").read_text("utf-8"))
    sections = list(_sections(report))
    absent = [topic for key, topic in TOPICS.items() if key not in {s.key for s in sections}]
    return printable(
        template.render(
            report=report, sections=sections, absent=absent, topics=TOPICS, colours=charts.COLOURS
        )
    )


def _sections(report: Results) -> Iterator[_Section]:
    for key, topic in TOPICS.items():
        series = [each.figures.get(key, {}) for each in report.variants]
        if not any(series):
            continue
        rows = {
            name: [
                _Cell(
                    figures.get(name), _of(each.edges, key, name), _of(each.differences, key, name)
                )
                for each, figures in zip(report.variants, series, strict=True)
            ]
            for name in dict.fromkeys(name for figures in series for name in figures)
        }
        games = report.skill_games if key in ("skill", "preferences") else report.games
        if key in ("dealer_scores", "leads", "choices", "moves"):
            games = report.followed_games
        yield _Section(key, topic, _chart(report, key, series), rows, games)


def _of(differences: list[Difference], topic: str, name: str) -> Difference | None:
    return next((each for each in differences if (each.topic, each.figure) == (topic, name)), None)


def _chart(report: Results, key: str, series: charts.Series) -> str:
    axis = TOPICS[key].axis
    if key in _HISTOGRAMS:
        bins = [each.histograms.get(key, {}) for each in report.variants]
        return charts.histogram(bins, axis, _HISTOGRAMS[key])
    if key not in PLACED:
        series = [
            {name.partition(": ")[0]: e for name, e in figures.items() if e.unit == "share"}
            for figures in series
        ]
    return charts.dots(series, axis, with_average=key in PLACED) if any(series) else ""
