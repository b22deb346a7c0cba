rulerun: 1
may_vary: true

scenarios:
  each player sees their own card, and nobody the one left over:
    steps:
      - sees: hand
        hidden: stock
      - seat: 0
        hidden: seat(1).hand

  two play without the ace, and the most chips wins:
    players: 2
    options: {deals: 1}
    given: {hand: [KS, QS]}
    steps:
      - expect: count(pack) == 3
      - check, check
      - winners: 0

  by house rule, the first word passes to the left:
    players: 3
    options: {deals: 2, rotate: true}
    steps:
      - check, check, check
      - to_move: 1
