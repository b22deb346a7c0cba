rulerun: 1
may_vary: true

scenarios:
  each player sees their own hand, and no other:
    steps:
      - sees: hand
        hidden: stock
      - seat: 0
        hidden: seat(1).hand
