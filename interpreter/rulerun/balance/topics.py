"""The topics of a report, and how to read each."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Topic:
    title: str
    axis: str
    reading: str
    absence: str = ""
    """Why a report may lack it."""


_NO_CHOICES = "nobody made a decision"
TOPICS = {
    "seat_wins": Topic(
        "Wins by seat",
        "Games won",
        "In a fair game every seat lies on the dashed line, the table's average. A shared win "
        "counts for each winner.",
    ),
    "seat_leads": Topic(
        "Scores by seat, against the table's mean",
        "Final score, less the mean",
        "A seat can win as often as the others and still score differently, which matters in a "
        "game for stakes. What every seat gains or loses alike does not show here.",
    ),
    "dealer_wins": Topic(
        "Wins by place from the first dealer",
        "Games won",
        "Dealer + 1 sits on the first dealer's left. A place away from the dashed line gains or "
        "loses by the draw for the deal.",
        "the first dealer was always the same seat, so the wins by seat say it all",
    ),
    "dealer_leads": Topic(
        "What a deal is worth, by place from its dealer",
        "Change in score, less the mean",
        "This is how a score changes over one deal, against the table's mean. It shows an "
        "advantage that passing the deal round would hide. The first deal is left out.",
        "no game had a second deal",
    ),
    "gaps": Topic(
        "Gaps between the best place and the worst",
        "",
        "A fair game has none. Luck alone makes a small one, since some place must come out best.",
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
        "game without decisions is measured by a tally of its own that keeps pace with it, or "
        "else in steps, which are passes through its loops.",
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
    "seat_scores": Topic("Scores by seat", "Mean final score", ""),
    "dealer_scores": Topic("Scores in a deal, by place from its dealer", "Mean change", ""),
    "tallies": Topic(
        "The author's tallies",
        "Mean in a game",
        "What the definition counts for itself. One that each seat or team has is given for each.",
    ),
}

TRAINED_TOPICS = {
    "outcome": Topic("How well the side does", "", "The mean over its games."),
    "seat_wins": Topic(
        "Wins by seat",
        "Games won",
        "In a fair game every seat lies on the dashed line. Sides that tie share the win.",
    ),
    "dealer_wins": TOPICS["dealer_wins"],
    "dealer_leads": Topic(
        "What a deal is worth, by place from its dealer",
        "Gain on the table's mean",
        "More is better, whichever way the game scores.",
    ),
    "gaps": TOPICS["gaps"],
    "care": Topic(
        "What care is worth",
        "",
        "One side plays as well as it can, while the others move at random one time in eight. Its "
        "edge is 0 if it wins no more than its share, and 100 points if it always wins. Where "
        "there is one side, the cost is what such slips take, over the usual swing between "
        "two games' scores.",
    ),
    "length": Topic("Length", "", "Decisions include forced ones."),
    "tallies": TOPICS["tallies"],
    "preferences": Topic(
        "Which moves are chosen",
        "Chosen, when on offer",
        "Of the times that a move was legal beside one of another kind, this is how often it was "
        "made. Near 0% it is dead, and near 100% too good to refuse.",
    ),
    "picks": Topic(
        "Which cards are chosen",
        "Chosen, when on offer",
        "Of the times that such a move was made and could have named this card or another, this is "
        "how often it named this one.",
    ),
    "cards": Topic(
        "Results by card",
        "Change in the chance of winning the deal",
        "How much likelier a seat is to win a deal for each copy that it is the first to get, by "
        "the deal or by choice. A card that is chosen may be a sign of winning as well as a cause.",
    ),
}

VERDICT_TOPICS = {
    "fairness": "Fairness",
    "difficulty": "Difficulty",
    "skill": "Skill",
    "length": "Length",
    "dominant": "What dominates",
    "dead": "What is dead",
}
