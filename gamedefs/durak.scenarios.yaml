rulerun: 1
may_vary: true

scenarios:
  the bottom card of the stock lies face up, and the lowest trump is shown:
    given:
      hand: [6C 7C 8C 9C 10C 8S, 6D 7D 8D 9D 10D 7S]
      stock: JC
    steps:
      - expect: trump == spades
      - sees: hand, AS, 7S
        hidden: JC, discards, taking, taken_in_a_row
      - seat: 1
        hidden: 8S

  whoever is the durak least often wins:
    options: {deals: 1}
    steps:
      - first_legal: all
      - expect: seat(1).losses < seat(0).losses
      - winners: 1
