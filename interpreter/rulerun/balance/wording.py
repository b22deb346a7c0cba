"""What a report says in words: how to read each topic, and what was found."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from rulerun.balance.results import Difference, Estimate
from rulerun.diagnostics.phrases import listed


@dataclass(frozen=True)
class Topic:
    title: str
    axis: str
    reading: str
    absence: str = ""
    """Why a report may lack it."""


_FEW = 100
"""Fewer games than this say little by showing nothing."""
_NO_CHOICES = "nobody made a decision"
TOPICS = {
    "seat_wins": Topic(
        "Wins by seat",
        "Games won",
        "In a fair game every seat lies on the dashed line, the table's average. A shared win "
        "counts for each winner.",
    ),
    "seat_scores": Topic(
        "Scores by seat",
        "Mean final score",
        "A seat can win as often as the others and still score differently, which matters in a "
        "game for stakes.",
    ),
    "dealer_wins": Topic(
        "Wins by place from the first dealer",
        "Games won",
        "Dealer + 1 sits on the first dealer's left. A place away from the dashed line gains or "
        "loses by the draw for the deal.",
        "the first dealer was always the same seat, so the wins by seat say it all",
    ),
    "dealer_scores": Topic(
        "What a deal is worth, by place from its dealer",
        "Mean change in score",
        "This is how a score changes over one deal, the first deal aside. It shows an advantage "
        "that passing the deal round would hide.",
        "no game had a second deal",
    ),
    "skill": Topic(
        "Skill against luck",
        "Games won",
        "The skill bot takes each side in turn against random seats, and the same deals are then "
        "played all at random. The wider the gap, the more choices matter; a stronger player may "
        "find more.",
        "no skill games were played",
    ),
    "leads": Topic(
        "Lead changes and comebacks",
        "Games in which the leader goes on to lose",
        "The lead is taken from the scores after each deal, or at each decision and pause if there "
        "is one deal. If the halfway leader seldom loses, the second half decides little. Level "
        "scores have no leader.",
        "nobody led on score before the end",
    ),
    "spread": Topic(
        "Score spread",
        "Final score",
        "The bars show how all seats' final scores fall. A small winning margin beside the gap "
        "from best to worst means close finishes.",
    ),
    "length": Topic(
        "Length",
        "Length of a game",
        "A long tail on the right means that some games drag on. Decisions include forced ones; a "
        "game without decisions is measured in steps, which are passes through its loops.",
    ),
    "endings": Topic(
        "Ties and endless games",
        "Games",
        "A tie is won by more than one side. An endless game was proved to repeat for ever, and a "
        "truncated one passed the step limit; neither has a winner.",
    ),
    "choices": Topic(
        "Branching and forced moves",
        "Legal moves at a decision",
        "More legal moves give more to think about. A forced move has no alternative, so a game "
        "with many of them largely plays itself.",
        _NO_CHOICES,
    ),
    "moves": Topic(
        "How often each move is used",
        "Share of all moves",
        "With random seats this shows what the rules allow, not what is wise. A move that is "
        "never made may be a dead rule.",
        _NO_CHOICES,
    ),
    "preferences": Topic(
        "What the skill bot chooses",
        "Chosen, when on offer",
        "Of the times that a move was legal beside one of another kind, this is how often the "
        "skill bot made it. Near 0% it may be useless, and near 100% too good to refuse.",
        "the skill bot never chose between kinds of move",
    ),
}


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
) -> list[str]:
    found = (
        [*_one_side(figures, edges)]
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
    figures: Mapping[str, Mapping[str, Estimate]], edges: Sequence[Difference]
) -> Iterator[str]:
    score = amount(figures["spread"]["Best score"])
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
                f"{_SUBJECTS[what]} matters: {_who(best.figure, players)} {does}, "
                f"against {low} for {_who(worst.figure, players)}."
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


def _who(figure: str, players: int) -> str:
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
