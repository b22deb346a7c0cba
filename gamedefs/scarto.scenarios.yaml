rulerun: 1
may_vary: true

scenarios:
  each player sees their own hand, and no other:
    steps:
      - sees: hand
        hidden: stock
      - seat: 0
        hidden: seat(1).hand

  the highest score wins:
    options: {deals: 1}
    steps:
      - first_legal: all
      - expect: seat(2).score > seat(0).score
      - winners: 2
