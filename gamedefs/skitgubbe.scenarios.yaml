rulerun: 1
may_vary: true

scenarios:
  each player sees their own hand, but not what they have won or set aside:
    steps:
      - sees: hand, front
        hidden: stock, winnings, reserve, discards, leader, takes
      - seat: 0
        hidden: seat(1).hand

  by house rule, nobody may chance the stock:
    options: {chancing: false}
    steps:
      - refused: chance
