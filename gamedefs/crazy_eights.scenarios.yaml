rulerun: 1
may_vary: true

scenarios:
  each player sees their own hand, and no other:
    steps:
      - sees: hand, discards
        hidden: stock, reshuffles
      - seat: 0
        hidden: seat(1).hand

  two get seven cards each, and one is turned up:
    players: 2
    steps:
      - expect: count(seat(0).hand) == 7 and count(discards) == 1

  a queen skips nobody, but by house rule:
    options: {action_cards: false}
    given: {hand: [QH], discards: 5H}
    steps:
      - play QH
      - to_move: 1

  the cards left are shown and counted, and the lowest total wins once one reaches the target:
    players: 2
    options: {target: 50}
    given: {hand: [6H, 8S], discards: 5H}
    steps:
      - do: move p.hand - (6H, 8S) to stock for p in everyone
      - play 6H
      - sees: 8S
      - scores: [0, 50]
      - winners: 0
