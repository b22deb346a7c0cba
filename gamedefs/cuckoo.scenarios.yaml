rulerun: 1
may_vary: true

scenarios:
  each player sees their own card, and no other:
    steps:
      - sees: hand
        hidden: stock
      - seat: 0
        hidden: seat(1).hand

  a swap is unseen, but the dealer's cut is shown, and then every card is turned up:
    players: 3
    options: {deals: 1}
    given: {hand: [AC, 5D, 9H], stock: 7S}
    steps:
      - swap
      - seat: 2
        hidden: AC 5D
      - keep, swap
      - sees: 5D AC 7S

  the deal passes to the left:
    players: 3
    steps:
      - keep, keep, keep
      - expect: dealer == seat(0)
