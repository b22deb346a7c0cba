rulerun: 1
may_vary: true

scenarios:
  each player sees their own hand, and the card points are not shown in play:
    steps:
      - sees: hand
        hidden: stock, points
      - seat: 0
        hidden: seat(1).hand

  the team with more games wins:
    options: {deals: 1}
    steps:
      - first_legal: all
      - expect: seat(0).team.games > seat(1).team.games
      - winners: [0, 2]
