rulerun: 1
may_vary: true

scenarios:
  each player sees their own card, and no other:
    steps:
      - sees: hand
        hidden: stock
      - seat: 0
        hidden: seat(1).hand

  one card goes to the board, and the most chips wins:
    options: {deals: 1}
    given: {hand: [KS, QS], stock: JS}
    steps:
      - check, check
      - expect: count(board) == 1
      - check, check
      - winners: 0
