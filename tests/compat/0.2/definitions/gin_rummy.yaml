rulerun: 1
name: Gin Rummy
family: Rummy
about: |
  Draw and discard until nearly all your ten cards make sets and runs, and then knock.

  A meld is three or four of a rank, or three or more of a suit in sequence. Cards in no meld are
  deadwood, and count 1 for an ace, 10 for a court card, and the rest their number. In your turn,
  draw from the stock or take the top discard, and then discard. If that would leave 10 or less in
  deadwood you may knock instead: "knock KS". Lay down your melds, and say "done". Your
  opponent may add cards to them, as in "add 7H 2", and then melds what they can.

  If you have less deadwood, you score the difference. If not, you are undercut, and your opponent
  scores the difference and 25. To knock with no deadwood is to go gin: nothing may be added to
  your melds, and you score 25 and your opponent's deadwood. The first to 100 gets 100 more, or 200
  if the other has not scored. Each player then adds 25 for each deal that they won.
rulings:
  - The first dealer is drawn by lot, and the deal alternates.
  - The first upcard is offered to the non-dealer, and then to the dealer. If both pass, the
    non-dealer draws from the stock.
  - Aces are low, so A 2 3 is a run and Q K A is not.
  - You may not discard the card that you have just taken from the discards, except to knock.
  - The knocker chooses how to meld. The opponent's cards are melded to leave the least deadwood.
  - The last two cards of the stock are not drawn. If nobody has knocked by then, the deal is void.
  - So that it cannot go on for ever, a deal is also void after 100 rounds.
  - If the deals run out, the most points win, with no bonuses.

players: 2
use: [drawing, melds]

options:
  target: {default: 100, min: 1, try: [1], about: The score that ends the game.}
  most_deadwood: {default: 10, min: 0, max: 10, about: "To knock with; with 0, it is Straight Gin."}
  oklahoma:
    default: false
    about: The first upcard is the most deadwood to knock with, and a spade doubles the score.
  big_gin: {default: false, about: "Eleven cards that all meld go gin, for 6 more."}
  gin_bonus: {default: 25, min: 0, try: [20]}
  undercut_bonus: {default: 25, min: 0, try: [10]}

deck:
  suits: [clubs, diamonds, hearts, spades]
ranks: [A, 2..10, J, Q, K]

tables:
  worth: {A: 1, J: 10, Q: 10, K: 10, else: pips}

zones:
  hand: {per: player, seen_by: owner}

variables:
  points: {per: player, seen_by: everyone}
  deals_won: {per: player, seen_by: everyone}
  knock_limit: {start: most_deadwood, lasts: deal, seen_by: everyone}
  multiplier: {start: 1, lasts: deal, seen_by: everyone, shown_if: oklahoma}
  knocker: {type: seat, lasts: deal, seen_by: everyone}
  starter: {start: dealer.left, lasts: deal}
  taken: {type: card, lasts: deal}
  has_big_gin: {type: truth, lasts: deal}

replace:
  rules.meld_worth: total(cards)

rules:
  total(cards): sum(c.worth for c in cards)
  deadwood(cards): total(unmelded(cards))
  defender: knocker.left
  is_gin: knocker.hand is empty
  game_bonus(player): if player.left.points == 0 then 200 else 100
  box_bonus: 25

  take_upcard(player): [taken = top(discards), move taken to hand]

  win_deal(player, amount as number):
    - say {player} scores {amount * multiplier}.
    - points += amount * multiplier
    - deals_won += 1
    - if points >= target:
        - say {player} wins the game, for {game_bonus} more. Each deal won adds {box_bonus}.
        - points += game_bonus
        - p.points += box_bonus * p.deals_won for p in everyone
        - end game

match:
  deals: 30

deal:
  from: stock
  to: hand
  cards: 10
  after:
    - deal 1 from stock to discards
    - if oklahoma:
        - knock_limit = min(most_deadwood, top(discards).worth)
        - multiplier = 2 if top(discards).suit == spades

phases:
  upcard:
    turns: everyone from dealer.left
    moves:
      take: [take_upcard, starter = player, end upcard]
      pass:
    after: deal 1 from stock to starter.hand

  play:
    repeat: 100
    turns: everyone from starter
    phases:
      drawing:
        if: count(hand) == 10
        moves:
          draw: [taken = none, deal 1 from stock to hand]
          take: take_upcard
      discarding:
        moves:
          discard:
            choose: {card: hand}
            when: card != taken
            refusal: You may not discard the card that you have just taken.
            do: [move card to discards, end play if count(stock) == 2]
          knock:
            choose: {card: hand}
            when: deadwood(hand) <= knock_limit + 10
            refusal: No discard would bring your deadwood down to {knock_limit}.
            require:
              little deadwood:
                when: deadwood(hand - card) <= knock_limit
                refusal: That leaves {deadwood(hand - card)} in deadwood, which is too much.
            do: [move card to discards, knocker = player, end play]
          big gin:
            when: big_gin and unmelded(hand) is empty
            refusal: Big gin needs that house rule, and eleven cards that all meld.
            do: [knocker = player, has_big_gin = true, lay_best_melds(hand), end play]

  showing:
    - if knocker == none: [say The deal is void., end deal]
    - turn p.hand face up for p in everyone

  melding:
    until: is_gin
    turns: knocker
    moves:
      meld:
        choose: {cards: melds_in(hand)}
        refusal: A meld is three or more cards of one rank, or of one suit in sequence.
        require:
          little deadwood:
            when: deadwood(hand - cards) <= knock_limit
            refusal: That would leave you more than {knock_limit} in deadwood.
        do: lay_down(cards)
      done:
        when: total(hand) <= knock_limit
        refusal: Lay down melds until you have {knock_limit} or less in deadwood.
        do: end melding

  laying_off:
    while: not is_gin
    turns: defender
    moves:
      add:
        choose: {card: hand, pile: slots(meld) where it is not empty}
        when: fits(card, pile)
        refusal: A card must match the rank of a set, or carry on a run at either end.
        do: move card to pile
      done: end laying_off

  scoring:
    - lay_best_melds(defender.hand)
    - say {knocker} is left with {total(knocker.hand)}, and {defender} with {total(defender.hand)}.
    - let lead = total(defender.hand) - total(knocker.hand)
    - if is_gin:
        - say {knocker} goes gin.
        - win_deal(knocker, lead + gin_bonus + (if has_big_gin then 6 else 0))
      else if lead > 0: win_deal(knocker, lead)
      else:
        - say {knocker} is undercut.
        - win_deal(defender, undercut_bonus - lead)

win:
  highest: points

invariants:
  a hand has ten cards, or eleven in its turn: >
    knocker != none or all(count(p.hand) in 10..11 for p in everyone)
  two cards of the stock are never drawn: count(stock) >= 2
  a knocker can always meld down to the limit: >
    knocker == none or deadwood(knocker.hand) <= knock_limit

claims:
  even random players sometimes knock: {sometimes: knocker != none}

# In each of these the last seat deals.
scenarios:
  if both pass the upcard, the non-dealer gets the top of the stock:
    given:
      discards: 9D
      stock: KS
    steps:
      - legal: take, pass
      - pass, pass
      - expect: KS in seat(0).hand
      - discard KS, take
      - refused: discard KS
        because: just taken

  # The 7H can go in the set or in the run, and only the run leaves little enough: 3, against 24.
  a knock scores the difference, after laying off:
    options: {deals: 1}
    given:
      hand: [7H 8H 9H 7C 7D 7S 2C 2D 2H KS, 10H JH 2S 4C 5C 6C QD QS AD 3D]
      discards: 3S
    steps:
      - take
      - refused: knock 7H
        because: leaves 30 in deadwood
      - knock KS
      - refused: meld 7C 7D 7H 7S
        because: more than 10
      - refused: done
      - meld 7H 8H 9H, meld 7C 7D 7S, meld 2C 2D 2H, done
      - refused: add JH 1, add 3D 3
        because: either end
      - add 10H 1, add JH 1, add 2S 3, done
      - scores: [21, 0]

  equal deadwood is an undercut:
    options: {deals: 1}
    given:
      hand: [7H 8H 9H 7C 7D 7S 2C 2D 2H KS, 4C 5C 6C QD QS QH JC JD JS 3D]
      discards: 3S
    steps:
      - take, knock KS, meld 7H 8H 9H, meld 7C 7D 7S, meld 2C 2D 2H, done, done
      - scores: [0, 25]

  # Seat 1 holds 76, and could have added the 10H. With 101, seat 0 gets 200 and 25 more.
  nothing is added to gin, and a shutout doubles the game bonus:
    given:
      hand: [7H 8H 9H 7C 7D 7S 2C 2D 2H KS, 10H KC KD QC QD JS 9C 4D 2S AS]
      discards: 6H
    steps:
      - take, knock KS, meld 6H 7H 8H 9H, meld 7C 7D 7S, meld 2C 2D 2H
      - scores: [326, 0]
      - outcome: finished

  by house rules eleven cards go gin, and a spade upcard doubles the score:
    options: {big_gin: true, oklahoma: true, target: 500, deals: 1}
    given:
      hand: [6H 7H 8H 9H 7C 7D 7S 2C 2D 2H, 10H KC KD QC QD JS 9C 4D 3S AS]
      discards: 2S
    steps:
      - expect: knock_limit == 2
      - take, big gin
      - scores: [216, 0]

  a deal is void when two cards are left in the stock:
    options: {deals: 1}
    given:
      discards: 9D
      stock: KS
    steps:
      - take
      - do: move first(stock, 28) to discards
      - first_legal: 1
      - draw, discard KS
      - scores: [0, 0]
      - outcome: finished

  each player sees their own hand, and no other:
    steps:
      - seat: 0
        sees: hand, discards
        hidden: seat(1).hand, stock
