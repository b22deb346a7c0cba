rulerun: 1
may_vary: true

scenarios:
  each player sees their own hand, and the card points are not shown in play:
    steps:
      - sees: hand
        hidden: stock, points, dealer_passed
      - seat: 0
        hidden: seat(1).hand

  the team with the higher score wins:
    options: {deals: 1}
    steps:
      - first_legal: all
      - expect: seat(1).team.score > seat(0).team.score
      - winners: [1, 3]
