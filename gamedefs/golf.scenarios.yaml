rulerun: 1
may_vary: true

scenarios:
  nobody sees a place until it is turned up, and only its drawer sees a draw:
    players: 2
    steps:
      - hidden: layout, stock
      - flip 1 6, flip 5 6
      - sees: seat(0).layout(1), seat(0).layout(6), discards
        hidden: layout(2)
      - draw
      - seat: 1
        hidden: seat(0).hand

  the dealer's left begins, on one discard, and four play with one pack:
    players: 4
    steps:
      - expect: count(pack) == 52 and count(discards) == 1
      - to_move: 0
      - first_legal: 4
      - to_move: 0

  five play with two packs, and by house rule each has two jokers:
    players: 5
    options: {jokers: true}
    steps:
      - expect: count(pack) == 108

  all the cards are turned up at the end, and the lowest total wins:
    players: 2
    options: {deals: 1, last_turn: false}
    given: KC KD KH KS AC AD 10C 10D 9C 8C 7C 6C 2C
    steps:
      - flip 1 2, flip 1 2
      - do: turn seat(1).layout where not face_up face up
      - draw, discard
      - sees: seat(0).layout
      - scores: [0, 30]
      - winners: 0
