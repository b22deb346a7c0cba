rulerun: 1
may_vary: true

scenarios:
  each player sees their own hand, and no other:
    steps:
      - sees: hand, laid
        hidden: stock, misses_in_a_row
      - seat: 0
        hidden: seat(1).hand
