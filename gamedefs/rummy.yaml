rulerun: 1
name: Rummy
family: Rummy
about: |
  Draw and discard to make sets and runs, and be the first to get rid of your cards.

  Two players get ten cards each, three or four get seven, and five or six get six. One card is
  turned up to start the discards. Begin your turn by drawing from the stock or taking the top
  discard. You may then lay down one meld: a set of three or four of a rank, or a run of three or
  more in one suit. You may also add any number of cards to the melds on the table, whoever laid
  them: "add 7H 2" lays the 7H off on meld 2. End your turn with a discard.

  The first player with no cards scores all that the others hold: 1 for an ace, 10 for a court card,
  and the rest their number. Going out in one turn, having laid nothing before, is "going rummy",
  and scores double. The game ends when someone has 100, and the highest score wins.
rulings:
  - The first dealer is drawn by lot, and the dealer's left plays first.
  - Aces are low, so A 2 3 is a run and Q K A is not. Melds are never rearranged.
  - You may lay off without having melded, and go out with or without a discard.
  - You may not discard the card that you have just taken from the discards, unless it is your last.
  - To draw from an empty stock, you turn the discards over, unshuffled. This is done once a deal.
  - After that, a player who finds the stock empty must take the discard or block the deal.
  - So that it cannot go on for ever, a deal is also blocked after 100 rounds.
  - In a blocked deal, whoever holds least scores the difference from each other hand. If several
    tie for least, they share those points, rounded down.

players: 2..6
use: [drawing, melds]

options:
  target: {default: 100, min: 1, try: [1], about: The score that ends the game.}
  turnovers: {default: 1, min: 0, max: 3, about: "New stocks in a deal; with 0, it is Block Rummy."}
  many_melds: {default: false, about: A player may lay down any number of melds in a turn.}

deck:
  suits: [clubs, diamonds, hearts, spades]
ranks: [A, 2..10, J, Q, K]

tables:
  worth: {A: 1, J: 10, Q: 10, K: 10, else: pips}

zones:
  hand: {per: player, seen_by: owner}

variables:
  points: {per: player, seen_by: everyone}
  turnovers_left: {start: turnovers, lasts: deal, seen_by: everyone}
  taken: {type: card, lasts: deal}
  has_melded: {type: truth, lasts: deal}

rules:
  hand_size: if players == 2 then 10 else if players <= 4 then 7 else 6
  can_draw: stock is not empty or turnovers_left > 0
  held(player): sum(c.worth for c in hand)

  turn_over:
    - say The discards are turned over to make a new stock.
    - deal all from discards to stock
    - turnovers_left -= 1

  show_hands:
    before: turn p.hand face up for p in everyone
    turns: everyone where hand is not empty
    do: say {player} is left with {held}.

  go_out(player, is_rummy as truth):
    - show_hands
    - let gain = sum(p.held for p in everyone) * (if is_rummy then 2 else 1)
    - if is_rummy: say {player} goes rummy, and scores double, {gain}.
      else: say {player} is out, and scores {gain}.
    - points += gain

match:
  deals: 20
  until: any(p.points >= target for p in everyone)

deal:
  from: stock
  to: hand
  cards: hand_size
  after: deal 1 from stock to discards

phases:
  play:
    repeat: 100
    turns: everyone from dealer.left
    do:
      - let nothing_laid = count(hand) == hand_size
      - has_melded = false
      - taken = none
    moves:
      draw:
        when: can_draw
        refusal: The stock is empty, and the discards may not be turned over.
        do: [turn_over if stock is empty, deal 1 from stock to hand]
      take: [taken = top(discards), move taken to hand]
      block:
        when: not can_draw
        refusal: The deal can be blocked only when there is nothing left to draw.
        do: end play
    phases:
      laying:
        while: hand is not empty
        moves:
          meld:
            choose: {cards: melds_in(hand)}
            refusal: A meld is three or more cards of one rank, or of one suit in sequence.
            require:
              one a turn:
                when: many_melds or not has_melded
                refusal: You may lay down only one meld in a turn.
            do: [lay_down(cards), has_melded = true]
          add:
            choose: {card: hand, pile: slots(meld) where it is not empty}
            when: fits(card, pile)
            refusal: A card must match the rank of a set, or carry on a run at either end.
            do: move card to pile
          discard:
            choose: {card: hand}
            when: card != taken or count(hand) == 1
            refusal: You may not discard the card that you have just taken.
            do: [move card to discards, end laying]
      going_out:
        - if hand is empty: [go_out(nothing_laid), end deal]

  blocked:
    - say The deal is blocked.
    - show_hands
    - let least = min(p.held for p in everyone)
    - let best = everyone where held == least
    - let gain = sum(p.held - least for p in everyone) / count(best)
    - say The lowest hand scores {gain} for {best}.
    - p.points += gain for p in best

win:
  highest: points
  # The last deal adds at most twice the worth of the pack.
  bounds: 0..target + 2 * 340

invariants:
  a hand never grows: all(count(p.hand) <= hand_size + 1 for p in everyone)
  the discards are not turned too often: turnovers_left >= 0

claims:
  even random players sometimes go out:
    sometimes: any(p.hand is empty for p in everyone)
    may_vary: true

# In each of these the last seat deals.
scenarios:
  one meld a turn, with the ace low:
    given:
      hand: [AH 2H 3H QH KH 7C 7D 7H 7S 9C, "-"]
      discards: 9D
    steps:
      - take
      - allowed: meld AH 2H 3H, meld 7C 7D 7H, meld 7C 7D 7H 7S
      - refused: meld QH KH AH
      - refused: meld 7C 7D, meld AH 2H 3H 7H
        because: three or more
      - meld 7C 7D 7H
      - refused: meld AH 2H 3H
        because: only one meld
      - refused: discard 9D
        because: just taken
      - add 7S 1, discard 9C
      - to_move: 1

  anyone may lay off, at either end of a run:
    given:
      hand: [4H 5H 6H 2C 2D 9C 9D JC JD KS, 3H 7H 8H 4C 7S QC QD 10S 10C AS]
      discards: KD
    steps:
      - take, meld 4H 5H 6H, discard KS, take
      - refused: add 8H 1, add 4C 1, add 7S 1
        because: either end
      - add 3H 1, add 7H 1, add 8H 1

  # Seat 1 holds 1 + 2 + 3 + 4 + 5 + 6 + 7 + 10 + 10 + 10.
  going rummy scores double, and the card taken may go as the last:
    options: {many_melds: true, target: 100}
    given:
      hand: [AH 2H 3H 4H 8C 8D 8H 9C 9D 9H, AS 2S 3S 4S 5S 6S 7S JS QS KS]
      discards: KD
    steps:
      - take, meld AH 2H 3H 4H, meld 8C 8D 8H, meld 9C 9D 9H, discard KD
      - scores: [116, 0]
      - outcome: finished

  going out over two turns scores once, and needs no discard:
    options: {deals: 1}
    given:
      hand: [AH 2H 3H 4H 5H 6H 7H 9C 9D 9H, AS 2S 3S 4S 5S 6S 7S JS QS KS]
      discards: KD
      stock: KC 9S
    steps:
      - draw, meld AH 2H 3H 4H 5H 6H 7H, discard KC, draw, discard 9S, take, meld 9C 9D 9H 9S
      - scores: [58, 0]

  the discards are turned over unshuffled:
    given:
      discards: KD
    steps:
      - do: deal all from stock to discards
      - legal: draw, take
      - draw
      - expect: KD in seat(0).hand and discards is empty and turnovers_left == 0

  # The hands hold 28, 28 and 49.
  those who hold least share a blocked deal:
    players: 3
    options: {deals: 1, turnovers: 0}
    given:
      hand: [AC 2C 3C 4C 5C 6C 7C, AD 2D 3D 4D 5D 6D 7D, 4H 5H 6H 7H 8H 9H KH]
    steps:
      - refused: block
        because: nothing left to draw
      - do: deal all from stock to discards
      - legal: take, block
      - block
      - scores: [10, 10, 0]
