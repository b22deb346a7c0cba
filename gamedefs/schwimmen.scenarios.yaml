rulerun: 1
may_vary: true

scenarios:
  each player sees their own hand, and not even the dealer sees the spare one:
    steps:
      - sees: hand
        hidden: stock, spare, discards
      - seat: 0
        hidden: seat(1).hand

  only passes in a row bring three new cards:
    players: 2
    given: &no_31
      hand: [7C 8D 9H, 7D 8H 9S]
      spare: 7H 8S 9C
    steps:
      - keep, pass, wait, exchange, wait
      - expect: passes == 0
      - pass, wait, swap 7H 7D, wait
      - expect: passes == 0
      - pass, wait, pass
      - expect: count(table) == 3 and count(discards) == 3

  after a knock the hands are shown, and the last player left wins:
    players: 2
    options: {starting_lives: 0}
    given: *no_31
    steps:
      - keep, swap 8D 9C, knock, pass
      - sees: seat(0).hand, seat(1).hand
      - expect: deal_number == 1
      - winners: 0
