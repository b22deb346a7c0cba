rulerun: 1
may_vary: true

scenarios:
  each player sees their own hand, and no other:
    steps:
      - sees: hand, pile
        hidden: stock, discards, leader
      - seat: 0
        hidden: seat(1).hand
