# What can have no effect, or not the one that it seems to, beside innocent look-alikes.
--- # table entries that earlier keys hide
tables:
  a: {hearts: 1, QH: 13, else: 0} # expect: unreachable ""QH""
  b: {else: 0, A: 11} # expect: unreachable ""A""
  c: {clubs: 1, diamonds: 1, hearts: 1, spades: 1, K: 2} # expect: unreachable ""K""
  partly: {QH: 13, hearts: 1, Q: 2, else: 0}
  careful: {clubs: 1, diamonds: 1, hearts: 1, spades: 1, else: 0}
win: {highest: sum(x.a + x.b + x.c + x.partly + x.careful for x in hand)}
--- # a change to a library's rule that the game never runs
use: tricks
replace:
  rules.play_trick: [pause] # expect: unused-name ""play_trick""
  rules.suit_of: hearts # expect: unused-name ""suit_of""
  rules.strength: 1
win: {highest: sum(c.strength for c in hand)}
--- # a change that a later one undoes
use: tricks
replace:
  rules.play_trick.after: pause # expect: no-effect "line 4"
  rules.play_trick: {turns: everyone, do: pause}
  rules.play_trick.turns: dealer
phases: {main: play_trick}
--- # cases that earlier ones hide
phases:
  main:
    turns: everyone
    do:
      - if hand is empty: pause
        else if count(hand) > 1: pause
        else if player.hand is empty: pause # expect: unreachable ""hand is empty""
        else if 2 < count(hand) and AS in hand: pause # expect: unreachable "count(hand) > 1"
      - if count(hand) > 2: pause
        else if count(hand) > 1: pause
        else if count(dealer.hand) > 3: pause
        else if count(hand) > 2 or AS in hand: pause
      - if AS in hand and KS in hand: pause
        else if AS in hand: pause
win:
  highest: if count(hand) >= 1 then 1 else if count(hand) == 3 then 2 else 0 # expect: unreachable
--- # duties and conditions
phases:
  main:
    turns: everyone
    moves:
      play:
        choose: {card: hand}
        when: order > 5
        require:
          low: {when: order > 3, refusal: Too low.} # expect: unreachable "never refuses"
          high: {when: order > 6, refusal: Still too low.}
        if_able:
          free lead: {when: table is empty}
          high heart: {when: suit == hearts and rank > 9}
          heart: {when: suit == hearts}
          top heart: {when: rank == A and suit == hearts} # expect: unreachable ""high heart""
      pass:
        if_able:
          empty: {when: hand is empty} # expect: no-effect "use "when""
      wait: {when: true, refusal: Not now.} # expect: unreachable "never given"
--- # otherwise
phases:
  first:
    turns: everyone
    moves:
      draw: {otherwise: true} # expect: no-effect "put it last"
      play: {choose: {card: hand}}
  second:
    turns: everyone
    moves:
      pass:
      draw: {otherwise: true} # expect: unreachable ""pass" above"
  third:
    turns: everyone
    moves:
      play: {choose: {card: hand}}
      draw: {otherwise: true}
      pass:
--- # labels
variables:
  bid: {seen_by: everyone, labels: {0: none, 3: all, 6: nap, 7: more}} # expect: no-effect "never 7"
  pot: {seen_by: everyone, labels: {99: full}}
  hidden: {start: 1, labels: {1: one}} # expect: no-effect "nobody sees"
rules:
  nap: 6
  call(level as number): [bid = level]
phases:
  main:
    turns: everyone
    moves:
      bid: {choose: {number: 1..5}, do: [call(number), pot += hidden]}
      nap: call(nap)
--- # steps and keys that do nothing
deck:
  suits: [clubs, hearts]
  extra:
    high: {ranks: [Z], suits: {hearts: {colour: green}}} # expect: no-effect "line 2"
    higher: {ranks: [Y], suits: {clubs: }}
variables:
  chips: {per: player, seen_by: everyone}
match: {next_dealer: dealer.right} # expect: no-effect "one deal"
phases:
  main:
    turns: everyone
    do:
      - pay 1 from chips to player.chips # expect: no-effect
      - pay 1 from chips to dealer.chips
      - chips = count(hand where rank in A..5) # expect: no-effect "A is above 5"
      - {repeat: 0, do: pause} # expect: unreachable
      - {until: true, do: pause} # expect: unreachable
  idle:
    turns: everyone # expect: no-effect "nothing happens"
    after: pause
--- # what runs sooner than it reads
variables:
  held: {per: player, seen_by: everyone, start: count(hand)} # expect: out-of-order "before the cards"
  size: {seen_by: everyone, start: count(pack)}
phases:
  main:
    turns: everyone
    moves:
      pass: {do: pause, when: hand is not empty}
    do: pause # expect: out-of-order "runs before "moves""
  next:
    turns: everyone
    after: pause
    do: pause
    moves: {do: pause, moves: pause}
--- # a subject that is not the one meant
variables:
  points: {per: player, seen_by: everyone}
phases:
  main:
    turns: everyone
    moves:
      play:
        choose: {card: hand}
        when: card.suit == suit # expect: same-for-all "with itself"
        do:
          - points = count(hand where rank == rank) # expect: same-for-all "with itself"
          - points = sum(points for p in everyone) # expect: same-for-all ""p.points""
          - points = sum(pips for c in hand) # expect: same-for-all
          - points += 1 for p in everyone # expect: same-for-all
          - points = highest(everyone by player.points).points # expect: same-for-all ""it""
          - points = count(hand where card.rank == A) # expect: same-for-all
--- # subjects as they are meant
variables:
  points: {per: player, seen_by: everyone}
phases:
  main:
    turns: everyone
    moves:
      play:
        choose: {card: hand}
        do:
          - points = count(hand where rank == card.rank)
          - points = sum(1 for p in everyone) + sum(p.points - points for p in everyone)
          - points += 1 for c in hand
          - points += 1 for p in others(player)
          - points += 1 for p in everyone if p.points < 2
          - points = highest(everyone by points).points + count(hand where points > 0)
          - deal 1 from stock to each hand for p in everyone
--- # cards taken from a list, in a pack with twins
deck: {suits: [clubs, hearts], copies: if players > 3 then 2 else 1}
variables:
  kept: {type: cards, seen_by: everyone}
phases:
  main:
    turns: everyone
    moves:
      play:
        choose: {cards: 2 of hand}
        do:
          - kept = hand - cards # expect: twins-removed "remaining"
          - kept -= first(cards) # expect: twins-removed
          - kept = hand - (hand where suit == hearts) - QH
          - kept = distinct(hand) - cards
          - kept = remaining(hand, cards)
          - say {everyone - player}
--- # cards taken from a list, in a pack with none
win: {highest: count(hand - table)}
--- # conditions that always come out one way
phases:
  main:
    turns: everyone
    moves:
      a: {choose: {card: hand where suit == hearts and suit == spades}} # expect: no-effect ""or""
      b: {choose: {card: hand where rank > 9 and suit == clubs and rank < 5}} # expect: no-effect
      c: {choose: {card: hand where suit != hearts or suit != spades}} # expect: no-effect ""and""
      d: {choose: {card: hand where rank >= 5 and rank <= 5 and suit != hearts and suit != clubs}}
      e: {choose: {card: hand where suit == hearts or suit == spades or rank != 2}}
      f: {when: players > 4} # expect: unreachable "never legal"
      g: {when: players > 3}
      h:
        - if players > 1: pause # expect: unreachable "the "else""
          else: end turn
        - if players > 2: pause
          else: end turn
  never:
    turns: everyone
    skip: players < 9 # expect: unreachable "every turn"
    do: pause
--- # steps that are undone, or go nowhere
variables:
  pot: {seen_by: everyone}
phases:
  main:
    - pot = count(stock) # expect: no-effect "line 6"
    - pot = 2
    - pot = pot * 2
    - move table to table # expect: no-effect
    - deal 1 from stock to stock # expect: no-effect
    - move top(stock) under stock
    - deal 1 from stock to stock face up
--- # steps after turns that always end the phase
phases:
  main:
    turns: everyone
    do: end phase
    after: pause # expect: unreachable
  maybe:
    turns: everyone where hand is empty
    do: end phase
    after: pause
  each:
    turns: everyone
    do: end turn
    after: pause
