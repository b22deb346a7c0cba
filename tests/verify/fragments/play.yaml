# Faults that only play finds. Each part is made a whole game by `sketch`.
--- # dividing by zero
win:
  highest: 1 / count(table) # expect: division-by-zero
--- # overflow
win:
  highest: power(10, 10 * count(hand)) # expect: overflow
--- # the top of nothing
win:
  highest: top(table).pips # expect: empty
--- # a property of none
variables: {best: {type: card, start: none}}
win:
  highest: best.pips # expect: none
--- # an entry that is not there
win:
  highest: item(hand, 4).pips # expect: range
--- # a slot that is not there
zones: {stock: {ordered: true}, hand: {per: player}, row: {slots: 2}}
phases:
  main:
    do: deal 1 from stock to row(count(dealer.hand)) # expect: no-slot
--- # a list that keeps growing
variables: {seen: {type: numbers, seen_by: everyone}}
phases:
  main:
    repeat: 2000
    do: seen += 1 # expect: list-full
--- # too much work
players: 2
win:
  highest: count(subsets(stock) where count(it) == 7) # expect: too-much-work
--- # too many moves
players: 2
deal: {from: stock, to: hand, cards: 26}
phases:
  main:
    turns: dealer
    moves:
      drop: {choose: {cards: some of hand}, when: count(cards) != 3} # expect: limit
--- # a score out of bounds
win:
  highest: count(hand)
  bounds: 0..2 # expect: out-of-bounds
--- # a dead end
phases:
  main:
    turns: dealer
    moves: # expect: no-legal-move
      play: {choose: {card: hand}, when: suit == hearts}
--- # an invariant
invariants:
  no aces: AS not in dealer.hand # expect: invariant "no aces"
--- # the part of an invariant that fails
invariants:
  no aces: table is empty and
    AS not in dealer.hand # expect: invariant "no aces"
--- # the inner loop is the endless one
phases:
  outer:
    until: stock is empty
    do:
      - deal 1 from stock to table
      - while: count(table) == 3 # expect: endless "may_repeat"
        do: pause
--- # the outer loop is the endless one
phases:
  outer:
    until: stock is empty # expect: endless
    do:
      - while: count(table) < 3
        do: deal 1 from stock to table
      - move table to stock
--- # turns that never stop
phases:
  main:
    turns: around from dealer until stock is empty # expect: truncated
    moves: {pass: }
--- # a loop that may repeat now and then
phases:
  main:
    while: top(stock).rank == A
    may_repeat: true
    do: pause
--- # a loop that may repeat, but always does
phases:
  main:
    while: table is empty # expect: endless "most games"
    may_repeat: true
    do: pause
--- # what is never reached
phases:
  main:
    turns: dealer
    moves:
      play:
        choose: {card: hand}
        if_able:
          match:
            when: card in table # expect: never-reached "the duty "match""
      fold: # expect: never-reached "the move "fold""
        when: hand is empty
        do: pause if table is empty
    after:
      - pause if table is not empty # expect: never-reached "never true"
      - if table is empty: pause # expect: never-reached "never false"
        else: pause
      - show c for c in table # expect: never-reached "loop never runs"
--- # a scenario reaches what random play does not
phases:
  main:
    if: AS in dealer.hand and AH in dealer.hand and AD in dealer.hand and top(stock) == AC
    do: pause
scenarios:
  four aces:
    given: {hand: ["-", AS AH AD], stock: AC}
    steps: [{outcome: finished}]
