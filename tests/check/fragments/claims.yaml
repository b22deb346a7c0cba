# Claims, invariants and tallies that are written wrongly.
--- # kinds of claim
claims:
  neither: {between: 1..2} # expect: missing-key "one of"
  both: {share: true, mean: 1, between: 1..2} # expect: conflicting-keys
  no range: {share: true} # expect: missing-key "needs a range"
  a range too many: {sometimes: true, between: 1..2} # expect: conflicting-keys
  no number: {mean: true, between: 1..2} # expect: type-mismatch
--- # ranges
claims:
  dash: {share: true, between: 20-40} # expect: bad-value
  no ends: {share: true, between: ..} # expect: bad-value
  backwards: {share: true, between: 40..20} # expect: bad-value "low to high"
  too much: {share: true, between: 20..140} # expect: bad-value "per cent"
  per cent of a mean: {mean: 1, between: 1%..2%} # expect: bad-value
  as people write it: {share: true, between: 20% .. 40.5 %}
  below zero: {mean: 1, between: -2.5..-1}
--- # settings
claims:
  crowd: {sometimes: true, players: 9} # expect: bad-value "2, 3 or 4"
  option: {sometimes: true, options: {stake: 1}} # expect: unknown-name
  games: {sometimes: true, games: 0} # expect: bad-value
  too soon: {share: dealer in winners, per: deal, between: 1..2} # expect: conflicting-keys
--- # a game's own winners hide the claim's
variables: {winners: {start: 3}}
claims:
  own: {mean: winners, per: deal, between: 1..5}
--- # a rule that only a claim uses is used
rules: {rich: AS in dealer.hand}
claims:
  lucky: {sometimes: rich}
--- # invariants of moves
phases:
  main:
    turns: everyone
    moves:
      play: {choose: {card: hand}, do: move card to table}
      pass:
invariants:
  no such move: {move: lead, holds: true} # expect: unknown-name "no move is called"
--- # a choice of another move
phases:
  main:
    turns: everyone
    moves:
      play: {choose: {best: hand}, do: move best to table}
      pass:
invariants:
  wrong move: {move: pass, holds: best in hand} # expect: unknown-name
--- # an invariant with no condition
invariants:
  empty: {move: pass} # expect: missing-key "holds"
--- # tallies by something
variables:
  plain: {by: card} # expect: missing-key "only a tally"
  shown: {type: tally, by: suit, seen_by: everyone} # expect: conflicting-keys
  odd: {type: tally, by: colour} # expect: bad-value
  calls: {type: tally, by: [made, failed]}
phases:
  main:
    - calls += 1 # expect: wrong-arguments "calls(made)"
    - calls(lost) += 1 # expect: unknown-name
    - calls(made) += calls(failed) # expect: tally-read
