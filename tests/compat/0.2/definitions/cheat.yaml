rulerun: 1
name: Cheat
family: Shedding
about: |
  Lay cards face down and say what they are, truly or not: anyone may call you a cheat.

  The whole pack is dealt. In turn, each player lays one to four cards face down and names their
  rank. The first must say aces, the next twos, and so on up to kings and round again. You need not
  hold the rank that you name, and you may not pass.

  Any other player may then challenge, and the cards just laid are shown. If even one is not of the
  rank named, whoever laid them takes the whole pile. If all are, the challenger takes it.

  The first to lay their last card, and not have to take the pile, wins.
rulings:
  - Some hands may be one card longer than others. The dealer's left goes first.
  - If several would challenge, the one nearest to the left of the player does.
  - After a challenge, play goes on to the left of whoever laid the cards, with the next rank.
  - Only the cards just laid are shown. The rest of the pile is seen by whoever takes it.
  - A score is the cards left in hand. If the turns run out, the fewest cards win.

players: 2..8
default_players: 4

options:
  most_cards: {default: 4, min: 1, max: 52, about: The most cards that may be laid at once.}
  naming:
    default: next
    values: [next, near]
    about: With near, any rank may come first, and then the same, one above or one below.
  turn_limit: {default: 100, min: 1, try: [5], about: The most turns that are taken.}

deck:
  suits: [clubs, diamonds, hearts, spades]
ranks: [A, 2..10, J, Q, K]

zones:
  stock: {ordered: true, seen_by: nobody}
  hand: {per: player, seen_by: owner}
  claim: {seen_by: nobody, about: "The cards just laid, which may yet be challenged."}
  pile: {seen_by: nobody}

variables:
  last_named: {type: rank, seen_by: everyone}
  turns_left: {start: turn_limit, seen_by: everyone}
  lies_caught: {type: tally}

rules:
  above(low as rank): if low in (K, none) then A else item(ranks, count(A..low) + 1)
  may_name(named as rank): >
    named == above(last_named)
    or naming == near and (last_named in (none, named, above(named)))
  is_lie: any(card.rank != last_named for card in claim)

  take_pile(player):
    - say {player} takes the pile.
    - move pile + claim to hand

  reply_to(layer as seat):
    turns: any of others(layer)
    moves:
      challenge:
        - show claim
        - lies_caught += 1 if is_lie
        - if is_lie: take_pile(layer)
          else: take_pile(player)

deal: {from: stock, to: hand, cards: all}

phases:
  play:
    turns: around from dealer.left until turns_left == 0 or any(p.hand is empty for p in everyone)
    moves:
      lay:
        choose:
          cards: 1..most_cards of hand
          rank: ranks where may_name(it)
        refusal: The rank to name is {ranks where may_name(it)}.
        do:
          - move cards to claim
          - last_named = rank
          - turns_left -= 1
          - reply_to(player)
          - move claim to pile

win:
  lowest: count(hand)
  bounds: 0..52

invariants:
  at most one player is out: count(everyone where hand is empty) <= 1
  no more are laid than is allowed: count(claim) <= most_cards

claims:
  a hand can grow past thirty cards: {sometimes: any(count(p.hand) > 30 for p in everyone), players: 3}
  random players nearly always lie: {mean: lies_caught, between: 70..90, players: 4}

# The last seat deals.
scenarios:
  a liar who is challenged takes the pile:
    players: 3
    given: {hand: [AC 5D 9H, 2C 2D, 3C]}
    steps:
      - refused: lay AC 2
        because: The rank to name is A
      - refused: lay AC 5D 9H 4C 7C A
      - lay AC A
      - hidden: AC
        seat: 1
      - pass, pass
      - expect: count(pile) == 1
      - lay 2C 2D 2, pass, pass
      - lay 3C 3, pass, pass
      - lay 5D 9H 4
      - to_move: 1
      - legal: challenge, pass
      - pass, challenge
      - sees: 5D
      - expect: count(seat(0).hand) == 21 and 3C in seat(0).hand and pile is empty
      - expect: lies_caught == 1
      - to_move: 1

  one true card does not make up for a false one:
    players: 3
    given: {hand: [AC 5D, "-", "-"]}
    steps:
      - lay AC 5D A, challenge
      - expect: count(seat(0).hand) == 18

  the nearest challenger takes the pile if the cards are true, and the others are not asked:
    players: 3
    given: {hand: [AC AD, 2C, "-"]}
    steps:
      - lay AC AD A, challenge
      - expect: AC in seat(1).hand and count(seat(0).hand) == 16 and lies_caught == 0
      - to_move: 1
      - allowed: lay 2C 2

  aces follow kings:
    players: 2
    given: {hand: [5C, 6C]}
    steps:
      - lay 5C A, pass
      - do: last_named = K
      - allowed: lay 6C A
      - refused: lay 6C K

  a last card that is true wins, and a false one does not:
    players: 2
    given: {hand: [5C, 2C]}
    steps:
      - do: move pack - (5C, 2C) to stock
      - lay 5C A, challenge
      - lay 2C 2, challenge
      - scores: [2, 0]
      - winners: 1

  when the turns run out, the fewest cards win:
    players: 2
    options: {turn_limit: 2}
    given: {hand: [5C 6C, 2C]}
    steps:
      - lay 5C 6C A, pass, lay 2C 2, pass
      - scores: [24, 25]

  by house rule a near rank will do:
    players: 2
    options: {naming: near}
    given: {hand: [5C, 6C]}
    steps:
      - lay 5C K, pass
      - allowed: lay 6C Q, lay 6C K, lay 6C A
      - refused: lay 6C 2, lay 6C J

  by house rule any number may be laid, from a hand of forty:
    players: 2
    options: {most_cards: 52}
    steps:
      - do: move first(seat(1).hand, 14) to seat(0).hand
      - do: move (2S, 3S, 4S, 5S, 6S, 7S) to seat(0).hand
      - lay 2S 3S 4S 5S 6S 7S A
      - expect: count(claim) == 6
