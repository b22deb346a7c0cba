# Antoine Bauza's game.
rulerun: 1
name: Hanabi
family: Modern
about: |
  Build five fireworks together from 1 to 5, seeing every hand but your own.

  Each of the five colours has three 1s, two each of 2, 3 and 4, and one 5. Everyone holds five
  cards facing away from them, or four when four or five play. The team shares eight hints and
  three fuses. In your turn, give a hint, discard or play.

  To give a hint, spend one, and name a colour or a number to another player: they learn which of
  their cards have it. "hint colour 1 red" shows seat 1 its red cards. To win a hint back, discard
  a card and draw another. Your own cards go by position, 1 being the newest: "discard 5".

  A card that you play joins the firework of its colour if it is the next number, and a 5 also wins
  a hint back. Any other card is discarded, and burns a fuse. Either way, you draw another.

  When the last card is drawn, everyone has one more turn, and the team scores 1 for each card in
  its fireworks. The game ends at once if they are all complete, or with a score of 0 if the last
  fuse burns.
rulings:
  - The first player is drawn by lot. Nobody may pass, or rearrange their hand.
  - A hint must point at a card, and points at every card that fits it.
  - You may not discard while the team has all its hints, and a 5 then wins none back.
  - Whoever draws the last card has the last turn.
  - What a hint says of a card stays marked on it, for all to see.
  - A rainbow card is marked with the first colour that points at it, and as purple at the second.

players: 2..5
teams: 1

options:
  sixth_suit:
    default: none
    values: [none, plain, single, rainbow]
    about: >
      A purple firework too. Plain is like any other, and single has one card of each number.
      With rainbow, every colour hint points at purple cards, and purple cannot be named.
  most_hints: {default: 8, min: 1, max: 20, try: [2], about: The hints that the team starts with.}
  starting_fuses: {default: 3, min: 1, max: 50, try: [1, 50], about: How many mistakes end it.}
  last_fuse:
    default: loses
    values: [loses, stops]
    about: With stops, the last fuse ends the game but the fireworks still score.
  empty_hints: {default: false, about: A hint may name a colour or a number that is not held.}
  notes: {default: false, about: Your own cards are also marked with what hints have ruled out.}

deck:
  suits:
    red: {colour: red}
    yellow: {colour: yellow}
    green: {colour: green}
    blue: {colour: blue}
    white: {}
    purple: {colour: purple}
  copies: if suit == purple and sixth_suit == single then 1 else made
  without: suit == purple and sixth_suit == none
ranks: [1..5]

tables:
  made: {1: 3, 5: 1, else: 2}

zones:
  stock: {ordered: true}
  hand: {per: player, ordered: true, seen_by: others}
  firework: {per: suit, ordered: true, seen_by: everyone, look: pile}
  discards: {seen_by: everyone}

variables:
  hints: {start: most_hints, seen_by: everyone}
  fuses: {start: starting_fuses, seen_by: everyone}
  turns_left: {start: players, about: Once the stock is empty.}
  known_colour: {per: card, type: suit, seen_by: everyone}
  known_number: {per: card, type: rank, seen_by: everyone}
  not_in: {per: card, type: suits, seen_by: owner, shown_if: notes}
  not_a: {per: card, type: ranks, seen_by: owner, shown_if: notes}

rules:
  perfect_score: count(distinct(pack))
  is_over: fuses == 0 or turns_left == 0 or count(firework) == perfect_score
  is_lost: fuses == 0 and last_fuse == loses
  fits(card): count(firework(suit)) == pips - 1

  # What a hint points at.
  can_be_named(colour as suit): colour != purple or sixth_suit in (plain, single)
  is_rainbow(card): suit == purple and sixth_suit == rainbow
  of_colour(player, colour as suit): hand where suit == colour or is_rainbow
  of_number(player, value as rank): hand where rank == value

  mark_colour(card, colour as suit):
    - known_colour = if known_colour in (none, colour) then colour else purple
    - not_in = ()

  mark_number(card, value as rank): [known_number = value, not_a = ()]

  lay(card, pile as zone):
    - known_colour = none
    - known_number = none
    - move card to pile

  draw(player):
    - deal 1 from stock to hand
    - if stock is empty: say That was the last card. Everyone has one more turn.

deal: {from: stock, to: hand, cards: if players <= 3 then 5 else 4}

phases:
  building:
    turns: around from dealer.left until is_over
    do:
      - if stock is empty:
          - say This is the last turn of {player}.
          - turns_left -= 1
    moves:
      play:
        choose: {card: blind hand}
        do:
          - (success) if fits(card):
              - lay(firework(suit))
              - say {card} fits, so the score is {count(firework)}.
              - (bonus) if rank == 5 and hints < most_hints:
                  - say A finished firework wins a hint back.
                  - hints += 1
            (mistake) else:
              - lay(discards)
              - say {card} does not fit, and burns a fuse.
              - fuses -= 1
          - draw if stock is not empty and not is_over
      discard:
        choose: {card: blind hand}
        when: hints < most_hints
        refusal: You cannot discard while all {most_hints} hints are left.
        do: [lay(discards), hints += 1, draw if stock is not empty]
      hint colour:
        choose: {friend: others, colour: suits}
        require:
          a token: &token {when: hints > 0, refusal: No hints are left.}
          a colour: {when: can_be_named(colour), refusal: Purple cannot be named in this game.}
          a card:
            when: empty_hints or friend.of_colour(colour) is not empty
            refusal: "{friend} has no {colour} card."
        do:
          - hints -= 1
          - let cards = friend.of_colour(colour)
          - mark_colour(c, colour) for c in cards
          - c.not_in += colour for c in friend.hand if notes and c.known_colour == none
          - if cards is empty: say {friend} has no {colour} card.
            else: say {friend} has {colour} at {positions(cards, friend.hand)}.
      hint number:
        choose: {friend: others, value: ranks}
        require:
          a token: *token
          a card:
            when: empty_hints or friend.of_number(value) is not empty
            refusal: "{friend} has no {value}."
        do:
          - hints -= 1
          - let cards = friend.of_number(value)
          - mark_number(c, value) for c in cards
          - c.not_a += value for c in friend.hand if notes and c.known_number == none
          - if cards is empty: say {friend} has no {value}.
            else: say {friend} has a {value} at {positions(cards, friend.hand)}.

  scoring:
    - if is_lost: say The last fuse has burnt, and the show is lost.
      else: say The fireworks score {count(firework)} of {perfect_score}.

win:
  highest: if is_lost then 0 else count(firework)
  bounds: 0..perfect_score

invariants:
  the tokens are in range: hints in 0..most_hints and fuses in 0..starting_fuses
  no firework has a gap: all(c.pips <= count(firework(c.suit)) for c in firework)
  no firework has a card twice: count(distinct(firework)) == count(firework)
  every mark is true: >
    all((c.known_colour in (none, c.suit) or c.is_rainbow) and c.known_number in (none, c.rank)
    and c.suit not in c.not_in and c.rank not in c.not_a for p in everyone for c in p.hand)

claims:
  random players nearly always burn the last fuse: {share: fuses == 0, between: 99..}
  with fuses to spare they reach the end of the last round:
    sometimes: turns_left == 0
    options: {starting_fuses: 50}

# The last seat deals. A hand is given from position 1.
scenarios:
  you see every hand but your own:
    players: 3
    steps:
      - seat: 0
        sees: seat(1).hand, seat(2).hand, hints, fuses
        hidden: hand, stock

  a five wins a hint back:
    given:
      hand: &reds [1R 2R 3R 4R 5R, 1G 1G 2B 3B 5W]
    steps:
      - refused: discard 1
        because: all 8 hints
      - refused: hint colour 1 red
        because: no red card
      - refused: hint number 1 4
        because: no 4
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

  with no hints left you must play or discard, which wins one back:
    options: {most_hints: 1}
    given: {hand: *reds}
    steps:
      - hint number 1 1
      - refused: hint colour 0 red, hint number 0 1
        because: No hints
      - discard 1
      - expect: hints == 1 and fuses == 3 and count(seat(1).hand) == 5
      - expect: first(discards) == 1G and first(discards).known_number == none

  the third mistake loses everything:
    given:
      hand: &mistakes [1R 5R 4R 3R 2R, 5G 4G 2B 3B 5W]
    steps:
      - play 1, play 1, play 2, play 2
      - outcome: finished
      - scores: [0, 0]

  by house rule the third mistake only stops the game:
    options: {last_fuse: stops}
    given: {hand: *mistakes}
    steps:
      - play 1, play 1, play 2, play 2
      - outcome: finished
      - scores: [1, 1]

  everyone has one turn after the last card is drawn:
    steps:
      - do: [deal 39 from stock to discards, hints = 0]
      - discard 1, discard 1
      - to_move: 0
      - discard 1
      - outcome: finished

  a perfect show ends at once, and a five wins no ninth hint:
    given:
      hand: [5R 1R 1Y 1G 1B, 1W 1R 1Y 1G 1B]
      stock: 1W
    steps:
      - do: move c from stock to firework(c.suit) for c in distinct(stock)
      - play 1
      - outcome: finished
      - scores: [25, 25]
      - expect: hints == 8

  by house rule a hint may point at nothing:
    options: {empty_hints: true}
    given: {hand: *reds}
    steps:
      - hint colour 1 red, hint colour 0 blue, hint number 1 4
      - expect: hints == 5

  a plain sixth suit is a colour like any other:
    options: {sixth_suit: plain}
    given:
      hand: &purples [1R 2R 3R 4R 5R, 1P 1G 2B 3B 5W]
    steps:
      - expect: count(pack) == 60 and perfect_score == 30
      - refused: hint colour 1 red
      - hint colour 1 purple, play 1
      - scores: [1, 1]

  every colour points at a rainbow card, and two give it away:
    options: {sixth_suit: rainbow}
    given: {hand: *purples}
    steps:
      - refused: hint colour 1 purple
        because: cannot be named
      - hint colour 1 red, hint colour 0 red
      - expect: top(seat(1).hand).known_colour == red
      - hint colour 1 green
      - expect: top(seat(1).hand).known_colour == purple

  notes keep what is ruled out, until the card is pointed at:
    options: {notes: true}
    given: {hand: *reds}
    steps:
      - hint colour 1 green, hint number 0 1, hint number 1 2, hint number 0 1
      - expect: green in 5W.not_in and 2 in 5W.not_a and (2B from seat(1).hand).not_a is empty
      - hint colour 1 white, hint number 0 1, hint number 1 5
      - expect: 5W.not_in is empty and 5W.not_a is empty
