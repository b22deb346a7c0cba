rulerun: 1
may_vary: true

scenarios:
  each player sees their own hand, and no other:
    steps:
      - sees: hand
        hidden: stock, bid_blind
      - seat: 0
        hidden: seat(1).hand

  the team with the higher score wins:
    options: {deals: 1}
    steps:
      - first_legal: all
      - expect: seat(1).score > seat(0).score
      - winners: [1, 3]
