"""What a report says in words: its figures, and what was found."""

from collections.abc import Iterator, Mapping, Sequence

from rulerun.balance.results import Difference, Estimate
from rulerun.diagnostics.phrases import listed
from rulerun.model.tallies import Cell

_FEW = 100
"""Fewer games than this say little by showing nothing."""
GAPS = {
    "seat_wins": "Gap in wins between seats",
    "dealer_wins": "Gap in wins between places from the first dealer",
    "dealer_leads": "Gap between places in a deal (in usual stakes)",
}
"""By the topic that each is taken from."""


def shown(value: float, unit: str, sign: str = "") -> str:
    """Shares and points are in hundredths. Nothing is rounded to none or to all."""
    size = abs(value) * (1 if unit == "number" else 100)
    if unit == "number":
        return f"{value:{sign}z,.{0 if size >= 1000 else 1 if size >= 100 else 2}f}"
    places = 2 if 0 < size < 0.95 or 99.9 < size < 100 else 1
    places += 0 < size < 0.01
    number = f"{100 * value:{sign}z.{places}f}"
    return f"{number}%" if unit == "share" else number


def amount(figure: Estimate | Difference) -> str:
    is_change = isinstance(figure, Difference) or figure.unit == "points"
    number = shown(figure.value, figure.unit, "+" if is_change else "")
    return f"{number} points" if figure.unit == "points" else number


def between(figure: Estimate | Difference) -> str:
    ends = [shown(end, figure.unit) for end in figure.interval or ()]
    return " to ".join(ends) or "too few games"


def findings(
    figures: Mapping[str, Mapping[str, Estimate]],
    edges: Sequence[Difference],
    highest_wins: bool,
    sides: int,
    has_goal: bool,
) -> list[str]:
    found = (
        [*_one_side(figures, edges, has_goal)]
        if sides == 1
        else [
            *_advantage("seat", figures, edges, highest_wins),
            *_advantage("dealer", figures, edges, highest_wins),
            *_skill(figures, edges, highest_wins),
        ]
    )
    halfway = figures.get("leads", {}).get("Halfway: leader loses")
    if halfway and halfway.games >= _FEW:
        found.append(f"Whoever leads at halfway goes on to lose {amount(halfway)} of the time.")
    endings = [
        f"{amount(e)} are {name.lower()}" for name, e in figures["endings"].items() if e.value
    ]
    if endings:
        found.append(f"Of all games, {listed(endings, 'and')}.")
    if unused := [f"“{name}”" for name, each in figures.get("moves", {}).items() if not each.value]:
        found.append(f"With these options, nobody made the move {listed(unused, most=8)}.")
    return found


def _one_side(
    figures: Mapping[str, Mapping[str, Estimate]], edges: Sequence[Difference], has_goal: bool
) -> Iterator[str]:
    score = amount(figures["spread"]["Best score"])
    if has_goal:
        won = amount(figures["seat_wins"]["Seat 0"])
        yield f"The goal is reached in {won} of games, and the mean score is {score}."
    else:
        yield f"There is one side, so wins say nothing. Its mean score is {score}."
    for change in (e for e in edges if e.topic == "skill" and e.unit == "number"):
        if change.real:
            yield f"The skill bot changes the score by {amount(change)} a game."
        else:
            games = figures["skill"][change.figure].games
            yield f"No change in score from skill was shown{_so_few(games)}."


def _advantage(
    what: str,
    figures: Mapping[str, Mapping[str, Estimate]],
    edges: Sequence[Difference],
    highest_wins: bool,
) -> Iterator[str]:
    wins, scores = ([e for e in edges if e.topic == f"{what}_{of}"] for of in ("wins", "scores"))
    is_found, players = False, len(figures["seat_wins"])
    for tested in (wins, scores):
        if any(each.real for each in tested) and not (is_found and what == "seat"):
            way = 1 if tested is wins or highest_wins else -1
            worst, *_, best = sorted(tested, key=lambda each: way * each.value)
            high, low = (amount(figures[each.topic][each.figure]) for each in (best, worst))
            does = f"wins {high} of games" if tested is wins else f"scores {high} a {_PER[what]}"
            yield (
                f"{_SUBJECTS[what]} matters: {who(best.figure, players)} {does}, "
                f"against {low} for {who(worst.figure, players)}."
            )
            is_found = True
    if not is_found and (wins or scores):
        games = figures["seat_wins"]["Seat 0"].games
        ends = [abs(end) for each in wins for end in each.interval or ()]
        if games < _FEW or not ends:
            yield f"No {what} advantage was found{_so_few(games)}."
        else:
            most = shown(max(ends), "points")
            within = f"any edge in wins is within {most} percentage points"
            yield f"No {what} advantage was found: {within}."


def _so_few(games: int) -> str:
    return f" in only {games} games" if games < _FEW else ""


_SUBJECTS = {"seat": "The seat", "dealer": "Who deals"}
_PER = {"seat": "game", "dealer": "deal"}


def place_name(place: int) -> str:
    return f"Dealer + {place}" if place else "Dealer"


def tally_names(cells: Sequence[Cell]) -> list[str]:
    def name(cell: Cell) -> str:
        owner = None if cell.owner is None else f"of {cell.owner}"
        return " ".join(filter(None, (cell.name.replace("_", " "), cell.key, owner)))

    return [*map(name, cells)]


def who(figure: str, players: int) -> str:
    known = {
        place_name(players - 1): "the player on the dealer's right",
        place_name(1): "the player on the dealer's left" if players > 2 else "the other player",
        place_name(0): "the dealer",
    }
    return known.get(figure, figure.lower())


def _skill(
    figures: Mapping[str, Mapping[str, Estimate]], edges: Sequence[Difference], highest_wins: bool
) -> Iterator[str]:
    if "skill" not in figures:
        return
    wins, score = (each for each in edges if each.topic == "skill")
    skilled, lucky, *_ = map(amount, figures["skill"].values())
    rates = f"the skill bot wins {skilled} of games, where random play wins {lucky}"
    if wins.real and wins.value > 0:
        yield f"Skill counts: {rates}."
    elif score.real and (score.value > 0) == highest_wins:
        yield f"Skill shows in the score, which it changes by {amount(score)} a game; {rates}."
    else:
        games = figures["skill"]["Gain in wins"].games
        yield f"No gain from skill was shown{_so_few(games)}: {rates}."
