rulerun: 1
may_vary: true

scenarios:
  the house has one card up and one down, until the players have played:
    options: {deals: 1}
    given: KS 9S 10H 8H
    steps:
      - bet 10
      - sees: hand, 10H
        hidden: shoe, 8H
      - stand
      - sees: house

  the most chips wins:
    players: 2
    options: {deals: 1}
    steps:
      - first_legal: all
      - expect: seat(0).chips > seat(1).chips
      - winners: 0
