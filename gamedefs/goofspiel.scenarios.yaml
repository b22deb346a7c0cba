rulerun: 1
may_vary: true

scenarios:
  each player sees their own hand, and only the prize on offer:
    steps:
      - sees: hand, prizes
        hidden: stock
      - seat: 0
        hidden: seat(1).hand
