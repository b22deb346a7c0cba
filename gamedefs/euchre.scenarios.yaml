rulerun: 1
may_vary: true

scenarios:
  each player sees their own hand and the card turned up:
    steps:
      - sees: hand, upcard
        hidden: stock
      - seat: 0
        hidden: seat(1).hand

  the team with the higher score wins:
    options: {deals: 1}
    steps:
      - first_legal: all
      - expect: seat(1).score > seat(0).score
      - winners: [1, 3]
