rulerun: 1
may_vary: true

scenarios:
  each player sees their own hand, and no other:
    steps:
      - sees: hand, pile
        hidden: stock, discards, leader
      - seat: 0
        hidden: seat(1).hand

  the most points wins:
    options: {deals: 1}
    steps:
      - first_legal: all
      - expect: seat(4).points > seat(0).points
      - winners: 4
