rulerun: 1
may_vary: true

scenarios:
  nobody sees a pile, not even its owner:
    steps:
      - sees: table
        hidden: pile, stock, leader, owed, left_in

  whoever holds the cards wins:
    steps:
      - expect: count(seat(1).pile) > count(seat(0).pile)
      - winners: 1
