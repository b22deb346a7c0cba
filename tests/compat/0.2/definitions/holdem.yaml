rulerun: 1
name: Texas hold'em
family: Poker
about: |
  Poker with two cards of your own and five for everyone, played for all the chips that you have.

  The two players to the dealer's left post the small and the big blind, and everyone is dealt two
  cards. There is a round of betting, and another after each of the flop (three cards on the
  board), the turn and the river (one more each).

  In a round you may check or bet. Facing a bet you may fold, call or raise. A bet is at least the
  big blind, and a raise at least as large as the last bet or raise, unless it takes all your chips.

  If all but one fold, that one takes the pot. Otherwise the best five cards win, out of a player's
  two and the board's five.

  From the top, the hands are: straight flush, four of a kind, full house, flush, straight, three
  of a kind, two pair, one pair, high card. An ace may also be low in a straight.

  A player with no chips left is out. A score is the chips won or lost.
rulings:
  - The big blind's left speaks first before the flop, and the dealer's left after it.
  - With two left, the dealer posts the small blind, and so speaks first before the flop.
  - If the big blind is short of chips, the others need only match the highest stake.
  - A raise names your whole stake in the round, and a call what it costs. "raise 6" raises to 6.
  - A player who is all in can win from each other player only as much as they put in themselves.
    The rest makes side pots.
  - An all-in that is less than a full bet or raise does not let those who have spoken, even to
    check, raise again, unless several add up to one. With a fixed limit, half a bet counts as a
    full one, and less than half may be completed to a full one.
  - Nobody may fold when they could check. At a showdown every hand is shown. No cards are burnt.
  - With a fixed limit, a round allows four bets and raises, even between two players. They are the
    size of the big blind, and double on the turn and river.
  - Equal hands share a pot, and odd chips go one each to those nearest the dealer's left.
  - The deal and the blinds pass to the next players who have chips. The blinds never rise.

players: 2..9
default_players: 6
use: [poker]

options:
  big_blind: {default: 2, min: 2, try: [5], about: "The small blind is half of it, rounded down."}

deck:
  suits: [clubs, diamonds, hearts, spades]
ranks: [2..10, J, Q, K, A]

zones:
  stock: {ordered: true, seen_by: nobody}
  hand: {per: player, seen_by: owner}
  board: {ordered: true, seen_by: everyone, look: row}
  muck: {seen_by: nobody, about: The hands that were folded.}

rules:
  small_bet: big_blind
  fives(player): subsets(hand + board, 5)

match:
  deals: 20
  until: count(solvent) == 1
  next_dealer: first(solvent)

deal:
  before: [sit_in, post_blinds]
  from: stock
  after: deal_around(2)

phases:
  before_the_flop: first_round
  flop: street(3, board, small_bet)
  the_turn: street(1, board, big_bet)
  river: street(1, board, big_bet)
  showdown: showdown

win:
  highest: chips - stack
  bounds: -stack..stack * (players - 1)

invariants:
  a contender has two cards: all(count(p.hand) == 2 for p in contenders)

claims:
  side pots are played for: {sometimes: pots_awarded > 2}
  no seat has an edge: {share: seat(0) in winners, between: 45..56, players: 2}

# The last seat deals, and is dealt to last. A call may be typed without its price.
scenarios:
  the blinds are live, and a raise is at least the last one:
    players: 3
    steps:
      - to_move: 2
      - refused: check, bet 4, raise 3, raise 201
      - allowed: fold, call 2, raise 4, raise 200
      - call 2, call 1
      - to_move: 1
      - refused: fold, call 0
      - raise 10
      - refused: raise 17
        because: from 18 to 200
      - call, call
      - expect: pot == 30 and count(board) == 3
      - to_move: 0
      - refused: bet 1, raise 4
      - bet 2, fold, call
      - expect: count(board) == 4
      - check, check, bet 2
      - expect: count(board) == 5

  with two, the dealer has the small blind and speaks first only before the flop:
    players: 2
    steps:
      - expect: seat(1).stake == 1 and seat(0).stake == 2
      - to_move: 1
      - call, check
      - to_move: 0

  a short all-in does not reopen the betting:
    players: 3
    steps:
      - do: pay 186 from seat(0).chips to seat(1).chips
      - raise 10, raise 14, call
      - legal: fold, call
      - refused: raise 22
        because: does not reopen

  each all-in wins only what it matched:
    players: 3
    options: {deals: 1}
    given: {hand: [AC AD, KC KD, QC QD], stock: 2H 7S 9H 3S JD}
    steps:
      - do: pay 150 from seat(0).chips to seat(2).chips
      - do: pay 80 from seat(1).chips to seat(2).chips
      - raise 430, call, call
      - expect: seat(0).chips == 150 and seat(1).chips == 140 and seat(2).chips == 310

  equal hands share, and the odd chip goes to the dealer's left:
    players: 3
    options: {deals: 1}
    given: {hand: [2C 3D, 2D 3C, 2H 3S], stock: AH KH QS JS 10D}
    steps:
      - call, fold, check, check, check, check, check, check, check
      - scores: [-1, 1, 0]

  an ace is low in a five-high straight, which loses to a six-high one:
    players: 3
    options: {deals: 1}
    given: {hand: [AC KD, 6D 9D, 5D 5H], stock: 2H 3S 4C 5C JD}
    steps:
      - raise 200, call, call
      - expect: seat(0).holding == straight and seat(2).holding == three_of_a_kind
      - winners: 1
