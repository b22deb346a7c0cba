rulerun: 1
may_vary: true

scenarios:
  each player sees their own hand, and not even the dealer sees the crib:
    steps:
      - sees: hand
        hidden: stock, crib, leader, said_go
      - seat: 0
        hidden: seat(1).hand
