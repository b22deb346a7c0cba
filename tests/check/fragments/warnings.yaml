# What is allowed, but seldom meant. Each part is made a whole game by `sketch`.
--- # unused names
options:
  stake: {default: 1} # expect: unused-name
variables:
  idle: {} # expect: unused-name "never used"
  written: {} # expect: unused-name "no rule reads it"
  shown: {seen_by: everyone}
  flag: {type: truth} # expect: never-set
rules:
  spare: 1 # expect: unused-name
phases:
  main:
    do:
      - let x = 1 # expect: unused-name
      - written = 1
      - shown = 1 if flag
      - move top(stock) to table
--- # a game may use part of a library
use: tricks
--- # a phase after the end
phases:
  first: {do: end deal}
  second: # expect: unreachable "line 2"
    do: pause
--- # a phase after a loop with no way out
phases:
  first:
    turns: around from dealer
    moves: {pass: }
  second: # expect: unreachable
    do: pause
--- # a loop with a way out
phases:
  first:
    turns: around from dealer
    moves: {pass: , stop: {do: end phase}}
  second: {do: pause}
--- # a phase for players who never come
phases:
  crowd:
    if: players > 4 # expect: unreachable "whatever the players"
    do: pause
  full:
    if: players > 3
    do: pause
--- # legality that reads hidden cards
phases:
  main:
    turns: everyone
    moves:
      pass:
      peek:
        when: top(stock).suit == hearts # expect: hidden-cards
      spy:
        when: AS in player.left.hand # expect: hidden-cards
      steal:
        choose: {card: stock} # expect: hidden-cards
--- # legality that reads hidden cards by way of a rule
rules:
  holds_ace(player): AS in hand # expect: hidden-cards
phases:
  main:
    turns: everyone
    moves:
      pass:
      accuse: {when: player.left.holds_ace}
--- # legality that reads what the player knows
rules:
  holds_ace(player): AS in hand
phases:
  main:
    turns: everyone
    moves:
      pass:
      boast: {when: holds_ace}
      count them: {when: count(player.left.hand) > 1 and stock is not empty}
      match: {when: AS in table}
      draw: {choose: {card: blind stock}}
--- # a suit that is nearly French
deck:
  suits: [clubs, haerts] # expect: odd-suit "hearts"
--- # comments that allow no warning
variables:
  a: {seen_by: everyone, start: 1} # allow: unused-nmae # expect: bad-allow "did you mean "unused-name""
  b: {seen_by: everyone, start: 1} # allow: hidden cards # expect: bad-allow "did you mean "hidden-cards""
  c: {seen_by: everyone, start: 1} # allow: type-mismatch # expect: bad-allow "an error cannot be allowed"
  d: {seen_by: everyone, start: 1} # allow: odd-suit, all # expect: bad-allow ""all""
  e: {seen_by: everyone, start: 1} # allow: two players to share this
