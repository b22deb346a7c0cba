rulerun: 1
may_vary: true

scenarios:
  each player sees their own hand, and no other:
    steps:
      - sees: hand
        hidden: stock, honours_held
      - seat: 0
        hidden: seat(1).hand

  with no game won, the team with more points wins:
    options: {deals: 1}
    steps:
      - first_legal: all
      - expect: seat(1).team.points > seat(0).team.points
      - winners: [1, 3]
