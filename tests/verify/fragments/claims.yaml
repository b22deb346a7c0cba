# Claims and invariants of moves. In the skeleton, each of two players gets three cards.
--- # a game rigged for seat 0
win:
  highest: max(c.pips for c in hand) + (if player == seat(0) then 3 else 0)
claims:
  fair: {share: seat(0) in winners, between: 45..65} # expect: claim "the share is"
--- # the same game, fair
win:
  highest: max(c.pips for c in hand)
claims:
  fair: {share: seat(0) in winners, between: 45..65}
--- # what can happen, and what cannot
claims:
  three of a kind: {sometimes: all(c.rank == first(dealer.hand).rank for c in dealer.hand)}
  a fourth card: {sometimes: count(dealer.hand) == 4, games: 700} # expect: claim "in 700 games"
--- # what happens only with other settings
options: {cards: {default: 3, min: 1, try: [5]}}
deal: {from: stock, to: hand, cards: cards}
claims:
  five cards: {sometimes: count(dealer.hand) == 5}
  not by default: {sometimes: count(dealer.hand) == 5, options: {cards: 3}, games: 9} # expect: claim
--- # what shows only between decisions, or after "end game"
variables: {marks: {seen_by: everyone}}
phases:
  main: [marks = 1, pause, marks = 2, end game]
claims:
  at a pause: {sometimes: marks == 1}
  at the end: {sometimes: marks == 2}
  the last deal counts: {mean: marks, per: deal, between: 1.9..2.1}
--- # a mean by the game and by the deal
variables: {aces: {type: tally}}
match: {deals: 13}
phases:
  main: aces += count(dealer.hand where rank == A)
claims:
  by the game: {mean: aces, between: 2.8..3.2}
  by the deal: {mean: deal_number, per: deal, between: 6.9..7.1}
  some deals: {mean: deal_number, per: deal, if: deal_number > 10, between: 11.9..12.1}
  open above: {mean: aces, between: 2..}
  open below: {mean: aces, between: ..2} # expect: claim "the mean is"
--- # a range that the games cannot decide
claims:
  red: {share: "first(dealer.hand).order mod 2 == 0", between: 50..54, games: 100} # expect: claim-undecided "100 games"
  never: {mean: 1, if: count(table) > 0, between: 0..2, games: 100} # expect: claim-undecided "never held"
--- # a range of one point
claims:
  three: {mean: count(dealer.hand), between: 3..3, games: 100}
  always: {share: count(dealer.hand) == 3, between: 100..100, games: 100}
  not always: {share: AS not in dealer.hand, between: 100..100} # expect: claim
--- # a claim that cannot be worked out spoils no other
claims:
  sound: {sometimes: AS in dealer.hand}
  unsound: {sometimes: top(table) == AS} # expect: empty
--- # only built-in bots may be named
claims:
  own: {sometimes: AS in dealer.hand, seats: "os:getcwd"} # expect: claim "no built-in bot"
--- # a value that its option refuses
options: {cards: {default: 3, min: 1}}
deal: {from: stock, to: hand, cards: cards}
claims:
  none: {sometimes: AS in dealer.hand, options: {cards: 0}} # expect: claim "cannot be tried"
--- # a move and the position before it
phases:
  main:
    turns: everyone
    moves:
      play:
        choose: {card: hand}
        if_able: {follow: {when: table is not empty and suit == first(table).suit}}
        do: [move card to table, end turn]
invariants:
  it was in the hand: {move: play, holds: card in hand and count(hand) == 3}
  whoever could follow did:
    move: play
    holds: table is empty or suit == first(table).suit or first(table).suit not in (c.suit for c in hand)
  a plain one: {holds: count(table) <= 2}
--- # a duty that is missing
phases:
  main:
    turns: everyone
    moves:
      play: {choose: {card: hand}, do: move card to table}
invariants:
  whoever could follow did:
    move: play
    holds: table is empty or suit == first(table).suit or first(table).suit not in (c.suit for c in hand) # expect: invariant
--- # moves that two phases share, and one that is not named
phases:
  first:
    turns: everyone
    moves:
      pass:
      lay: {choose: {cards: 1..2 of hand}, do: move cards to table}
  second: {turns: dealer, moves: same as first}
invariants:
  at most two: {move: lay, holds: count(cards) <= 2}
  no second turn: {move: [lay, pass], holds: player != dealer or count(hand) == 3} # expect: invariant
