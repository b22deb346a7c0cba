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

  whoever is the skitgubbe least often wins:
    options: {deals: 1}
    steps:
      - first_legal: all
      - expect: seat(0).losses < seat(2).losses
      - winners: [0, 1]
