rulerun: 1
may_vary: true

scenarios:
  each player sees their own hand, and no other:
    steps:
      - sees: hand, laid
        hidden: stock, misses_in_a_row
      - seat: 0
        hidden: seat(1).hand

  the most books wins:
    steps:
      - first_legal: all
      - expect: seat(3).books > seat(0).books
      - winners: 3
