rulerun: 1
may_vary: true

scenarios:
  each player sees their own hand, and no other:
    steps:
      - sees: hand
        hidden: stock, low_holder
      - seat: 0
        hidden: seat(1).hand

  the team with the higher score wins:
    options: {deals: 1}
    steps:
      - first_legal: all
      - expect: seat(0).team.score > seat(1).team.score
      - winners: [0, 2]
