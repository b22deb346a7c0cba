rulerun: 1
may_vary: true

# In each of these the last seat deals, and so bids first.
scenarios:
  everyone gets five cards, and sees only their own:
    players: 2
    steps:
      - expect: all(count(p.hand) == 5 for p in everyone)
      - {sees: hand, hidden: stock}
      - {seat: 0, hidden: seat(1).hand}

  no bid is below one, and nobody but the dealer may equal a Napoleon:
    players: 2
    options: {dealer_overcall: equal}
    steps:
      - refused: bid 0
      - napoleon
      - expect: standing_bid == 6
      - refused: napoleon

  the declarer buys one card for one, and neither is shown:
    players: 2
    given:
      hand: [6C 7C 8C 9C 10C, 6D 7D 8D 9D 10D]
      stock: 10S
    steps:
      - bid 1, pass, discard 6D
      - expect: 6D in discards and 10S in declarer.hand and count(declarer.hand) == 5
      - hidden: discards
      - {seat: 0, hidden: 6D 10S}

  a player who can follow suit may not trump:
    players: 2
    given:
      hand: [6H 7H 6S 6C 7C, 10H 10S 6D 7D 8D]
    steps:
      - bid 1, pass, keep, play 10H, play 6H, play 10S
      - legal: play 6S

  extra tricks earn nothing, and the next deal is bid afresh:
    players: 2
    options: {deals: 2, stake: 5, ante: dealer}
    given:
      hand: [6C 7C 8C 9C 10C, 6D 7D 8D 9D 10D]
    steps:
      - bid 2, pass, keep
      - first_legal: 10
      - scores: [-15, 5] # Each has also paid a stake as the dealer.
      - allowed: bid 1

  a Napoleon that fails pays as a bid of five, and doubles the treasure:
    players: 2
    options: {deals: 1, stake: 5, ante: dealer}
    given:
      hand: [10D 7C 8C 9C 10C, 6D 7D 8D 9D 6C]
    steps:
      - napoleon, pass, keep
      - first_legal: all
      - scores: [25, -35]
      - expect: treasure == 10
      - winners: 0
