rulerun: 1
may_vary: true

scenarios:
  each player sees their own hand, and not even the dealer sees the crib:
    steps:
      - sees: hand
        hidden: stock, crib, leader, said_go
      - seat: 0
        hidden: seat(1).hand

  the most points wins:
    options: {deals: 1}
    steps:
      - first_legal: all
      - expect: seat(1).points > seat(0).points
      - winners: 1
