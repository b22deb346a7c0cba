# Misuse of the shorter and rarer forms. Each part is made a whole game by `sketch`.
--- # a case as a step of its own
phases:
  main:
    - if players > 2: pause
    - else if players > 1: pause # expect: conflicting-keys "line it up"
    - else: pause # expect: conflicting-keys "line it up"
--- # else beside a block's if
phases:
  main:
    if: players > 2
    do: pause
    else: end deal # expect: conflicting-keys "write "if players > 2: STEPS", and under that "else"
  more:
    - if: table is empty
      turns: dealer
      moves: {go: puase} # expect: unknown-name
      else: # expect: conflicting-keys "if table is empty: STEPS"
        - pause
--- # cases out of order
phases:
  main:
    - if players > 2: pause
      if players > 3: pause # expect: conflicting-keys "else if"
    - if players > 2: pause
      else: pause
      else if players > 3: pause # expect: conflicting-keys "above it"
--- # a case among a block's keys
phases:
  main:
    turns: everyone # expect: conflicting-keys "under "do""
    if players > 2: pause
--- # a case among a move's keys
phases:
  main:
    turns: dealer
    moves:
      go:
        if players > 2: pause # expect: unknown-key "under "do""
--- # cases may have words about them
phases:
  main:
    if players > 2: pause
    else: end deal
    about: A rest.
--- # cases as other languages write them
phases:
  main:
    - if players > 2: pause
      elif players > 3: pause # expect: unknown-key "else if"
    - if(players > 2): pause # expect: unknown-key "a space"
    - if table is empty then pause # expect: syntax "if CONDITION: STEP"
    - for p in everyone: pause # expect: unknown-key "for: p in everyone"
--- # mistakes inside cases
phases:
  main:
    - if count(table): pause # expect: type-mismatch
      else if tabel is empty: pause # expect: unknown-name "table"
      else if players > 2: # expect: missing-value
      else: puase # expect: unknown-name "pause"
--- # a name from a case ends with it
phases:
  main:
    - if table is empty: let n = 1
    - say {n} # expect: unknown-name
--- # a case that no game meets
phases:
  main:
    - if players == 2: pause
      else if players > 8: pause # expect: unreachable
--- # steps that stand alone
phases:
  blank: # expect: missing-value
  idle: [] # expect: missing-key "does nothing"
  slip: puase # expect: unknown-name "pause"
  main:
    turns: dealer
    moves:
      go: mvoe hand to table # expect: syntax "move"
      stay: [pause, move hnad to table] # expect: unknown-name "hand"
--- # no match, so no option
win: {highest: deals} # expect: unknown-name
--- # the option that a match implies cannot be its own default
match: {deals: deals} # expect: recursion
--- # a match of no deals
match: {deals: 0} # expect: bad-value "from 1 up"
--- # text that is given wrongly
rules:
  tell(words as text):
    - say {words}
  count_out(number):
    - say {number}
phases:
  main:
    - tell(hello) # expect: type-mismatch "quotation marks"
    - tell(if table is empty then "a" else "b") # expect: type-mismatch
    - tell('hello') # expect: syntax "text takes plain"
    - tell("hello) # expect: syntax "closing"
    - tell("hello, {dealer}") # expect: syntax "braces"
    - count_out("three") # expect: syntax "as text"
    - pause if top(stock).suit == "hearts" # expect: syntax "no quotation marks"
--- # text that is used as a value
variables:
  motto: {type: text} # expect: bad-value
rules:
  echo(text): text # expect: type-mismatch "only be said"
  tell(words as text):
    - let kept = words # expect: type-mismatch "only be said"
    - say {count(words)} # expect: type-mismatch "only be said"
--- # an empty list of no known kind
variables:
  n: {seen_by: everyone}
  kept: {start: ()} # expect: type-mismatch "empty list"
phases:
  main:
    - n = () # expect: type-mismatch "empty list"
    - let none_yet = () # expect: type-mismatch "empty list"
    - say {()} # expect: type-mismatch "empty list"
--- # so many seats to the left
phases:
  main:
    - say {left(dealer, dealer)} # expect: type-mismatch "a number is needed"
    - say {left(dealer, 1, 2)} # expect: wrong-arguments "left(seat, n)"
--- # when a variable is shown
variables:
  a: {seen_by: everyone, shown_if: table is empty} # expect: not-fixed
  b: {seen_by: everyone, shown_if: players} # expect: type-mismatch
  c: {shown_if: players > 2} # expect: missing-key "seen_by"
--- # a condition for showing that fails at one player count
variables:
  a: {seen_by: everyone, start: 1, shown_if: 6 / (players - 3) > 0} # expect: division-by-zero
--- # groups that cannot be joined or chosen
rules:
  either(mine as cards, theirs as cards): sets(mine by rank) + sets(theirs by rank)
phases:
  main:
    turns: dealer
    moves:
      a: {choose: {cards: sets(hand by rank) + hand}} # expect: type-mismatch "list of groups"
      b: {choose: {cards: subsets(hand) + subsets(table)}}
      c: {choose: {cards: subsets(hand) - subsets(hand)}} # expect: type-mismatch
      d: {choose: {cards: "either(hand, table)"}}
--- # a refusal with nothing to refuse
phases:
  main:
    turns: dealer
    moves:
      play:
        choose: {card: hand}
        refusal: Not that. # expect: missing-key "a choice with "where""
--- # moves that are not there to borrow
rules:
  value: 1
  bet(player, amount as number):
    moves:
      raise: say {amount} # expect: unknown-name
phases:
  a: {turns: dealer, moves: same as value} # expect: unknown-name "use bet"
  b: {turns: dealer, moves: same as bet}
--- # a rule that only lends its moves is used
rules:
  choosing(player): {moves: {go: }}
  spare(player): {moves: {go: }} # expect: unused-name
phases:
  main: {turns: everyone, moves: same as choosing}
--- # a rule that "end" would be unsure of
rules:
  game: [pause] # expect: bad-name "end game"
  phase: [pause] # expect: bad-name "end phase"
--- # a rule of one step, without its dash
rules:
  draw: deal 1 from stock to table # expect: syntax "after "- ""
  greet: say Hello. # expect: syntax "a rule of steps is a list"
  is_ace(card): rank = A # expect: syntax "write "==" to compare"
  cap: if players > 2 then 1 else 2
phases:
  main: [draw, greet, pause if top(table).is_ace and cap > 1]
--- # a list made with for, without its brackets
phases:
  main:
    - say The ranks are {c.rank for c in table}. # expect: syntax "needs brackets"
--- # twins written as another part
deck:
  suits: [clubs]
  extra: {more: {suits: [clubs], ranks: [A]}} # expect: duplicate-name "if rank == A then 3"
--- # copies that fail for one card
deck: {suits: [clubs], copies: pips - 1} # expect: bad-value "the copies of JC"
--- # may_repeat where nothing goes round
phases:
  plain:
    may_repeat: true # expect: missing-key "turns that go around"
    do: pause
  once_each:
    turns: everyone
    may_repeat: true # expect: missing-key "turns that go around"
    do: pause
  at_once:
    turns: everyone together
    may_repeat: true # expect: missing-key "turns that go around"
    moves: {pass: }
  looped:
    until: count(stock) > 0
    turns: everyone
    may_repeat: true
    do: pause
--- # may_repeat beside turns that are meant to go around
phases:
  main:
    turns: everyone until count(stock) > 0 # expect: syntax "around from SEAT"
    may_repeat: true
    do: pause
