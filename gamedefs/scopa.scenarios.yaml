rulerun: 1
may_vary: true

scenarios:
  each player sees their own hand, and captured cards lie face down:
    steps:
      - sees: hand, table
        hidden: stock, captured, last_taker
      - seat: 0
        hidden: seat(1).hand

  the primiera adds up the worth of the best card in each suit:
    steps:
      - expect:
          - 7D.prime == 21 and 6D.prime == 18 and 1D.prime == 16 and 5D.prime == 15
          - 4D.prime == 14 and 3D.prime == 13 and 2D.prime == 12 and 8D.prime == 10
      - do: move (7D, 6D, 6C, 1S, 10B) to seat(0).captured
      - expect: seat(0).team.primiera == 21 + 18 + 16 + 10 and seat(1).team.primiera == 0

  every card is captured in the end, and the highest score wins once it reaches the target:
    players: 3
    options: {target: 40}
    steps:
      - do: seat(0).points = 40
      - first_legal: 36
      - expect: table is empty and deal_number == 1
      - winners: 0
