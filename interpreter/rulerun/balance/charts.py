"""Draws a report's charts as SVG, in which text stays text."""

import io
import re
import warnings
from collections.abc import Callable, Mapping, Sequence

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, MaxNLocator

from rulerun.balance.results import Estimate

COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#6b4c9a", "#555555")
"""By variant. Most are Okabe and Ito's, which stay apart for colour-blind readers."""
Series = Sequence[Mapping[str, Estimate]]
"""For each variant, its figures by name."""

_INK, _RULE = "#39424c", "#dfe3e8"
_WIDTH = 5.4
_LONGEST_LABEL = 28


def dots(series: Series, axis: str, with_average: bool) -> str:
    """A row for each figure. Places at the table are drawn close up, and the rest from zero."""
    names = _names(series)

    def draw(axes: Axes) -> None:
        for at, figures in enumerate(series):
            rows = [names.index(name) + _offset(at, len(series)) for name in figures]
            values, reach, colour = _values(figures), _reach(figures), COLOURS[at]
            if with_average and values:
                middle = 0 if _is_change(figures) else sum(values) / len(values)
                axes.axvline(middle, color=colour, ls="--", lw=0.9, alpha=0.7)
                axes.errorbar(values, rows, xerr=reach, fmt="o", color=colour, ms=5, capsize=3)
            elif values:
                axes.barh(rows, values, 0.7 / len(series), color=colour, alpha=0.85)
                axes.errorbar(values, rows, xerr=reach, fmt="none", color=_INK, lw=1, capsize=2)
        axes.set_yticks(range(len(names)), map(_shortened, names))
        axes.set_ylim(len(names) - 0.5, -0.5)
        if not with_average:
            axes.set_xlim(0, max(0.05, axes.get_xlim()[1]))
        axes.set_xlabel(axis)
        axes.xaxis.set_major_locator(MaxNLocator(6, steps=[1, 2, 5, 10]))
        axes.xaxis.set_major_formatter(_ticks(series))
        axes.grid(axis="x")

    return _svg(draw, 0.75 + len(names) * (0.2 + 0.11 * len(series)), axis)


def histogram(series: Series, axis: str, of: str) -> str:
    names = _names(series)
    while not any(figures[names[-1]].value for figures in series if figures):
        names.pop()

    def draw(axes: Axes) -> None:
        for at, whole in enumerate(series):
            figures = {name: whole[name] for name in names if name in whole}
            places = [place + _offset(at, len(series), 0.85) for place in range(len(figures))]
            values, reach = _values(figures), _reach(figures)
            if values:
                axes.bar(places, values, 0.85 / len(series), color=COLOURS[at], alpha=0.85)
                axes.errorbar(places, values, yerr=reach, fmt="none", color=_INK, lw=1)
        if len(names) * max(map(len, names)) > 50:
            axes.set_xticks(
                range(len(names)), names, rotation=40, ha="right", rotation_mode="anchor"
            )
        else:
            axes.set_xticks(range(len(names)), names)
        margin = max(0.7, (6 - len(names)) / 2)
        axes.set_xlim(-margin, len(names) - 1 + margin)
        axes.set(xlabel=axis, ylabel=of)
        axes.yaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
        axes.yaxis.set_major_formatter(_ticks(series))
        axes.grid(axis="y")

    return _svg(draw, 2.6, axis)


def _is_change(figures: Mapping[str, Estimate]) -> bool:
    return any(each.unit == "points" for each in figures.values())


def _names(series: Series) -> list[str]:
    return list(dict.fromkeys(name for figures in series for name in figures))


def _offset(at: int, variants: int, room: float = 0.7) -> float:
    return room * (at - (variants - 1) / 2) / variants


def _values(figures: Mapping[str, Estimate]) -> list[float]:
    return [each.value for each in figures.values()]


def _reach(figures: Mapping[str, Estimate]) -> list[list[float]]:
    return [
        [abs(e.interval[end] - e.value) if e.interval else 0 for e in figures.values()]
        for end in (0, 1)
    ]


def _ticks(series: Series) -> FuncFormatter:
    is_share = any(each.unit != "number" for figures in series for each in figures.values())
    scale, sign = (100, "%") if is_share else (1, "")
    return FuncFormatter(lambda value, _: f"{round(scale * value, 9):z,.9g}{sign}")


def _shortened(label: str) -> str:
    return label if len(label) <= _LONGEST_LABEL else f"{label[: _LONGEST_LABEL - 1]}…"


def _svg(draw: Callable[[Axes], None], height: float, name: str) -> str:
    text = io.StringIO()
    with matplotlib.rc_context(), warnings.catch_warnings():
        # The browser draws the text, and has its own fonts.
        warnings.filterwarnings("ignore", "Glyph")
        matplotlib.rcdefaults()
        matplotlib.rc("svg", fonttype="none", hashsalt=name)
        matplotlib.rc("text", parse_math=False, color=_INK)
        matplotlib.rc("font", size=9)
        matplotlib.rc("axes", edgecolor=_RULE, labelcolor=_INK, axisbelow=True)
        matplotlib.rc("axes.spines", top=False, right=False)
        matplotlib.rc("xtick", color=_RULE, labelcolor=_INK)
        matplotlib.rc("ytick", color=_RULE, labelcolor=_INK)
        matplotlib.rc("grid", color=_RULE, linewidth=0.6)
        figure = Figure((_WIDTH, height), layout="constrained")
        draw(figure.add_subplot())
        unsigned = dict.fromkeys(("Creator", "Date", "Format", "Type"))
        figure.savefig(text, format="svg", metadata=unsigned, transparent=True)
    svg = text.getvalue()
    # Names of groups would repeat from chart to chart, and the style sheet would reach the page.
    return re.sub(r'(?<=<g) id="\w+(\.\w+)*"|<style.*?</style>', "", svg[svg.index("<svg") :])
