# Legal moves and turns that give cards away, and those that only seem to.
--- # a hand that is laid open
deal: {from: stock, to: hand, cards: 3, after: turn dealer.left.hand face up}
phases:
  main:
    turns: dealer
    moves:
      play: {choose: {card: dealer.left.hand}}
      match: {when: AS in player.left.hand}
      spy: {when: AS in dealer.right.hand} # expect: hidden-cards
      peek: {when: AS in stock} # expect: hidden-cards
--- # a dummy that is laid open after the first lead
variables:
  dummy: {start: dealer.left}
phases:
  main:
    turns: everyone
    moves:
      play:
        choose: {card: hand}
        do: [move card to table, turn dummy.hand face up]
      call:
        when: table is not empty
        choose: {card: dummy.hand}
--- # hands that are laid open too late
phases:
  main:
    turns: everyone
    moves:
      accuse:
        when: AS in player.left.hand # expect: hidden-cards
        do: show player.left.hand
      pass:
  showdown: turn p.hand face up for p in everyone
--- # cards that are dealt face up, turned up or seen to go
zones:
  stock: {ordered: true}
  hand: {per: player, seen_by: owner}
  table: {ordered: true, seen_by: everyone}
  row: {}
  won: {}
  house: {ordered: true}
deal:
  from: stock
  after:
    - deal 4 from stock to row face up
    - deal 2 from stock to table
    - move table to won
    - deal 1 from stock to house face up
    - deal 1 from stock to house
    - turn top(stock) face up
phases:
  main:
    turns: everyone
    moves:
      take: {choose: {card: row}, do: move card to hand}
      recall: {when: AS in won}
      insure: {when: first(house).rank == A}
      order: {when: top(stock).suit == hearts}
      peek: {when: AS in house} # expect: hidden-cards
--- # cards that are asked whether they are face up
phases:
  main:
    turns: everyone
    moves:
      a: {choose: {card: stock where face_up and suit == hearts}}
      b: {choose: {card: stock}, when: card.face_up}
      c: {when: any(x.face_up and x.rank == A for x in stock)}
      d: {when: count(stock where not face_up) > 1 and all(x.face_up for x in stock)}
      e: {when: top(stock).face_up and top(stock).rank == A}
      f: {choose: {card: stock where not face_up}} # expect: hidden-cards
      g: {choose: {card: stock where face_up or suit == hearts}} # expect: hidden-cards
--- # turns that hidden cards decide
variables:
  holder: {type: seat}
  lucky: {per: player, type: truth}
rules:
  has_ace(player): any(c.rank == A for c in hand)
phases:
  skipping:
    turns: everyone
    skip: not has_ace # expect: hidden-turn
    moves: {pass: }
  listing:
    turns: everyone where has_ace # expect: hidden-turn
    moves: {pass: }
  at_once:
    turns: everyone where has_ace together # expect: hidden-turn
    moves: {pass: }
  leaving:
    turns: everyone
    do: end turn if has_ace # expect: hidden-turn
    moves: {pass: }
  peeking:
    if: top(stock).suit == hearts # expect: hidden-turn
    turns: dealer
    moves: {pass: }
  remembering:
    before: holder = highest(everyone by sum(c.pips for c in hand))
    turns: holder # expect: hidden-turn
    moves: {pass: }
  marking:
    before: p.lucky = true for p in everyone if p.has_ace
    turns: everyone
    skip: lucky # expect: hidden-turn
    moves: {pass: }
--- # turns that give nothing away by accident
variables:
  holder: {type: seat}
rules:
  has_ace(player): any(c.rank == A for c in hand)
phases:
  counting:
    turns: everyone
    skip: hand is empty or count(stock) < 2 or AS in table
    moves: {pass: }
  opening:
    turns: everyone from highest(everyone by has_ace)
    moves: {pass: }
  announcing:
    before:
      - holder = highest(everyone by has_ace)
      - say {holder} has the best hand.
    turns: holder
    moves: {pass: }
  drawing:
    turns: everyone
    do:
      - if has_ace: {moves: {pass: }}
        else: deal 1 from stock to hand
  asking_anyway:
    turns: everyone
    moves:
      boast: {when: has_ace}
      pass:
  after_a_move:
    turns: everyone
    moves:
      play:
        choose: {card: hand}
        do:
          - move card to table
          - {if: card.rank == A, moves: {pass: }}
  shown:
    before: show p.hand for p in everyone
    turns: everyone where has_ace
    moves: {pass: }
