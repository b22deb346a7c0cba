--- # a typo among numbers or truths is blamed, and not the rules that read them
cards:
  Ant: {copies: 9, cost: 1, quick: yes}
  Bee: {copies: 9, cost: 2O, quick: no}  # expect: bad-value "of Bee is "2O"; write a whole number"
  Cat: {copies: 9, cost: 3, quick: ture}  # expect: bad-value "true or false"
  Dog: {copies: 2.5}  # expect: bad-value "whole number"
win: {highest: sum(c.cost for c in hand if c.quick)}
--- # names of cards
cards:
  Night Watch: {copies: 20}
  night-watch:  # expect: duplicate-name "typed alike"
  "???":  # expect: bad-name
  empty:  # expect: bad-name "give it a capital"
  a b c d e f g h i j k l m:  # expect: limit "12 words"
--- # names of properties
cards:
  Ant: {copies: 20, count: 2}  # expect: bad-name "is "copies""
  Bee: {to: 3}  # expect: bad-name
  Cat: {coins: 3}
  purse:
variables:
  coins:  # expect: duplicate-name
  purse:  # expect: duplicate-name "a card's name too"
--- # a list inside braces needs its brackets
cards:
  Ant: {copies: 20, kinds: worker, soldier}  # expect: split-at-comma "needs [ ]"
  Bee: {sizes: [1, 2]}  # expect: bad-value "not numbers"
--- # a property that is likely meant as something else
players: 2
deal: {from: stock, to: hand, cards: 1}
cards:
  Ant: {quantity: 20, legs: 6}  # expect: unused-name "is "copies""
  Bee: {effect: deal 1 from stock to hand}  # expect: unused-name "top-level key "effects""
--- # guesses at steps
cards: {Ant: {copies: 20}, Night Watch: , King's Ransom: }
phases:
  main:
    turns: everyone
    do:
      - move Night Watch to table  # expect: syntax "write "move Night_Watch to table""
      - move Night Watch from hand to table  # expect: unknown-name, unknown-name "one word: "Night_Watch""
      - move King's Ransom to table  # expect: syntax "move Kings_Ransom to table"
      - show hand where name == Ant  # expect: unknown-name "compare cards"
      - move Ants to table  # expect: unknown-name "did you mean "Ant""
      - resolve(Ant)  # expect: unknown-name "under "effects""
--- # names that would run together in a move
cards:
  Gold: {copies: 20}
  Mine:
  Gold Mine:  # expect: duplicate-name ""Gold" and then "Mine""
  Gold Rush:
phases:
  main:
    turns: everyone
    moves: {drop: {choose: {cards: 2 of hand}, do: move cards to table}}
--- # events
cards: {Night Watch: {}, Ant: {kind: worker}}
effect_depth: 11  # expect: limit "from 1 to 10"
effects:
  Ant enters hand: pause  # expect: hidden-event "would give away"
  Ant in stock at turn start: pause  # expect: hidden-event
  Ant enters tabel: pause  # expect: unknown-name "did you mean "table""
  Ant at start of turn: pause  # expect: unknown-name "CARD in ZONE at turn start"
  Nigth Watch: pause  # expect: unknown-name "did you mean "Night Watch""
  worker: end turn  # expect: unknown-name
--- # a step says whether its cards enter a zone with effects
effects: {A enters table: pause}
phases:
  main:
    turns: everyone
    do: move hand to (if player == dealer then table else stock)  # expect: type-mismatch "write cases"
--- # effects that nothing resolves
effects:  # expect: unused-name "resolve(card)"
  A: pause
--- # a number among words
cards:
  Estate: {vp: 1} # expect: doubtful-cell "most of"
  Curse: {vp: minus}
  Garden: {vp: many}
--- # a property that one card misspells, and copies under another name
cards:
  Guard: {copies: 5, value: 1}
  King: {valeu: 6} # expect: unused-name "did you mean"
  Maid: {copy: 2, value: 4} # expect: unused-name "copies"
win: {highest: sum(c.value for c in hand)}
--- # a list compared with one word, and a name in quotation marks
cards:
  Gold Mine: {kinds: [land, deed]}
invariants:
  one: any(c.kinds == deed for c in stock) # expect: type-mismatch "deed in LIST"
  two: stock is empty or "Gold Mine" in stock # expect: syntax "write Gold_Mine"
