# Antoine Bauza's Hanabi: one team, uneven copies, hands that only others see, a pile for each
# suit, and hints that stay with their cards.
rulerun: 1
name: Hanabi
about: Build five fireworks together from 1 to 5, seeing every hand but your own.
rulings:
  - A hint must point at a card.
  - The third mistake ends the game with a score of 0.
players: 2..5
teams: 1

deck:
  suits:
    red: {colour: red}
    yellow: {colour: yellow}
    green: {colour: green}
    blue: {colour: blue}
    white: {}
  copies: made
ranks: [1..5]

zones:
  stock: {ordered: true}
  hand: {per: player, ordered: true, seen_by: others}
  firework: {per: suit, ordered: true, seen_by: everyone, look: pile}
  discards: {seen_by: everyone}
variables:
  hints: {start: 8, seen_by: everyone}
  fuses: {start: 3, seen_by: everyone}
  turns_left: {start: players}
  known_colour: {per: card, type: suit, seen_by: everyone}
  known_number: {per: card, type: rank, seen_by: everyone}
tables:
  made: {1: 3, 5: 1, else: 2}

rules:
  fits(card): count(firework(suit)) == pips - 1
  lay(card, pile as zone):
    - known_colour = none
    - known_number = none
    - move card to pile
  draw(player):
    - deal 1 from stock to hand if stock is not empty

deal: {from: stock, to: hand, cards: if players <= 3 then 5 else 4}

phases:
  building:
    turns: around from dealer.left until fuses == 0 or turns_left == 0 or count(firework) == 25
    do: turns_left -= 1 if stock is empty
    moves:
      play:
        choose: {card: blind hand}
        do:
          - if fits(card):
              - lay(firework(suit))
              - hints += 1 if rank == 5 and hints < 8
            else:
              - lay(discards)
              - fuses -= 1
          - draw
      discard:
        choose: {card: blind hand}
        when: hints < 8
        refusal: You cannot discard while all eight hints are left.
        do: [lay(discards), hints += 1, draw]
      hint colour:
        choose: {friend: others, colour: suits}
        require:
          a token: &token {when: hints > 0, refusal: No hints are left.}
          a card:
            when: colour in (c.suit for c in friend.hand)
            refusal: "{friend} has no {colour} card."
        do:
          - hints -= 1
          - c.known_colour = colour for c in friend.hand where suit == colour
          - say {friend} has {colour} at {positions(friend.hand where suit == colour, friend.hand)}.
      hint number:
        choose: {friend: others, value: ranks}
        require:
          a token: *token
          a card:
            when: value in (c.rank for c in friend.hand)
            refusal: "{friend} has no {value}."
        do:
          - hints -= 1
          - c.known_number = value for c in friend.hand where rank == value
          - say {friend} has a {value} at {positions(friend.hand where rank == value, friend.hand)}.

win:
  highest: if fuses == 0 then 0 else count(firework)
  bounds: 0..25

invariants:
  the tokens are in range: hints in 0..8 and fuses in 0..3
  no firework has a gap: all(top(pile).pips == count(pile) for pile in slots(firework) if pile is not empty)

scenarios:
  a five gives a hint back:
    given:
      hand: [1R 2R 3R 4R 5R, 1G 1G 2B 3B 5W]
    steps:
      - refused: discard 1
        because: eight hints
      - refused: hint colour 1 red
        because: no red card
      - play 1, hint colour 0 red, play 2, hint number 0 3, play 3, hint number 0 4, play 4
      - hint number 0 5
      - expect: hints == 4
      - play 5
      - expect: hints == 5
      - scores: [5, 5]
  a hint stays with its card, and not with its twin:
    given:
      hand: [1R 2R 3R 4R 5R, 2B 1G 3B 4B 5W]
      stock: 1G
    steps:
      - hint colour 1 green, play 1
      - expect: count(seat(1).hand where suit == green) == 2
      - expect: count(seat(1).hand where known_colour == green) == 1
  the third mistake loses everything:
    given:
      hand: [1R 5R 4R 3R 2R, 5G 4G 2B 3B 5W]
    steps:
      - play 1, play 1, play 2, play 2
      - outcome: finished
      - scores: [0, 0]
  everyone has one turn after the last card is drawn:
    steps:
      - do: deal 39 from stock to discards
      - do: hints = 0
      - discard 1, discard 1
      - to_move: 0
      - discard 1
      - outcome: finished
