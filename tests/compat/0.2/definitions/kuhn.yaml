rulerun: 1
name: Kuhn poker
family: Poker
about: |
  Poker at its smallest: three cards, one each, and a single bet.

  Everyone antes one chip and is dealt one card from a jack, a queen and a king. In turn, each may
  check or bet one chip. Once someone bets, each of the others must call with one chip or fold,
  even one who checked before. Nobody may raise.

  If all the others fold, the bettor takes the pot without showing. Otherwise those still in show
  their cards, and the highest takes it. The most chips wins.
rulings:
  - The last seat deals, so seat 0 speaks first.
  - Three players add the ace, which is high. One card is always left over, and is never shown.
  - Chips start at 0 and may go below it, so a score is what was won or lost.
  - Nobody may fold when they could check, and a folded card is not shown.

players: 2..3
use: [betting]

options:
  deals: {default: 1, min: 1, try: [4], about: How many hands are played.}
  rotate: {default: false, about: "Whether the deal, and so the first word, passes to the left."}

deck:
  suits: [spades]
  without: rank == A and players == 2
ranks: [J, Q, K, A]

zones:
  stock: {ordered: true, seen_by: nobody}
  hand: {per: player, seen_by: owner}

rules:
  strength(player): top(hand).order

match:
  deals: deals
  first_dealer: seat(players - 1)
  next_dealer: if rotate then dealer.left else dealer

deal:
  before: ante_up(1)
  from: stock
  to: hand
  cards: 1

phases:
  betting: betting_round(1, 1) # One chip a bet, and one bet at most.
  showdown: showdown

win:
  highest: chips
  bounds: -2 * deals..2 * deals * (players - 1)

claims:
  at random, the first to speak wins an eighth of a chip:
    mean: seat(0).chips
    between: 0.08..0.17
    may_vary: true

scenarios:
  when both check, the higher card wins the antes:
    given: {hand: [QS, KS]}
    steps:
      - to_move: 0
      - legal: check, bet
      - check, check
      - scores: [-1, 1]

  a player who checked may call a bet, but not raise it:
    given: {hand: [QS, JS]}
    steps:
      - check, bet
      - legal: call, fold
      - refused: raise
        because: No more raises
      - call
      - scores: [2, -2]

  a bluff wins without being shown:
    given: {hand: [JS, KS]}
    steps:
      - bet, fold
      - scores: [1, -1]
      - expect: not any(c.face_up for p in everyone for c in p.hand)

  with three, a bet goes round to those who checked:
    players: 3
    given: {hand: [KS, JS, AS]}
    steps:
      - check, bet, fold
      - to_move: 0
      - call
      - scores: [3, -2, -1]

  seat 0 speaks first in every hand:
    options: {deals: 2}
    steps:
      - bet, fold
      - to_move: 0

  the first word passes left, by house rule:
    options: {deals: 2, rotate: true}
    steps:
      - bet, fold
      - to_move: 1
      - bet, fold
      - scores: [0, 0]
