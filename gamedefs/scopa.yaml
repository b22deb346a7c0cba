rulerun: 1
name: Scopa
family: Collecting
about: |
  The Italian fishing game: capture cards that add up to yours, and try to sweep the table.

  The pack has coins (D, for denari), cups, swords and batons, from 1 to 10. Two or three play for
  themselves, and four as two teams. Four cards go face up on the table, and each player gets
  three, and three more whenever all have been played, until the pack is used up.

  In your turn you play one card. It captures one table card of the same rank or, if there is none,
  any cards that add up to it: "capture 7D 3C 4S" names your card first. A card that captures
  nothing stays on the table. Clearing the table is a scopa, or sweep, and scores a point.

  After the deal a point each goes for the most cards, the most coins, the settebello (the 7 of
  coins) and the best primiera. For that, add up your best card in each suit: a 7 is worth 21,
  a 6 is 18, a 1 is 16, a 5 is 15, a 4 is 14, a 3 is 13, a 2 is 12, and the rest are 10.
  The highest score wins, once it is 11 or more.
rulings:
  - The knave, knight and king are written as the 8, 9 and 10 that they count for.
  - The dealer's left plays first, and play goes clockwise. In Italy it goes the other way.
  - The table is dealt first. If it shows three or four kings, it is shuffled in and dealt again.
  - You may play any card, but one that can capture must. Among several captures, you choose.
  - The last card of a deal never scores a sweep. What is left goes to whoever captured last.
  - A primiera needs a card of every suit. Nobody scores a point that is tied for.
  - Every deal is played out. If the lead is shared at 11 or more, another is played.

players: 2..4
teams: if players == 4 then 2 else players

options:
  target: {default: 11, min: 1, try: [1, 21], about: The score that ends the game.}
  re_bello: {default: false, about: The king of coins scores a point too.}
  napola: {default: false, about: "A run of three or more coins from the 1 up scores its length."}

deck:
  suits:
    coins: {letter: D, colour: yellow}
    cups: {colour: red}
    swords: {colour: blue}
    batons: {colour: green}
ranks: [1..10]

tables:
  prime: {7: 21, 6: 18, 1: 16, 5: 15, 4: 14, 3: 13, 2: 12, else: 10}

zones:
  stock: {ordered: true, seen_by: nobody}
  hand: {per: player, seen_by: owner}
  table: {seen_by: everyone}
  captured: {per: team, seen_by: nobody}

variables:
  points: {per: team, seen_by: everyone}
  last_taker: {type: seat, lasts: deal}

rules:
  has_match(card): any(c.rank == card.rank for c in table)
  adds_up(cards, card): sum(c.pips for c in cards) == card.pips
  can_capture(card): any(adds_up(group, card) for group in subsets(table where pips <= card.pips))
  all_played: stock is empty and all(p.hand is empty for p in everyone)

  coins_of(team): team.captured where suit == coins
  primiera(team): >
    if count(distinct(c.suit for c in team.captured)) < 4 then 0
    else sum(max(c.prime for c in team.captured if c.suit == s) for s in suits)
  # How many coins it has from the 1 up, without a gap.
  coin_run(team): count(n for n in 1..10 if count(team.coins_of where pips <= n) == n)

  most_cards(team): all(count(team.captured) > count(t.captured) for t in teams - team)
  most_coins(team): all(count(team.coins_of) > count(t.coins_of) for t in teams - team)
  best_primiera(team): all(team.primiera > t.primiera for t in teams - team)
  has_won(team): team.points >= target and all(team.points > t.points for t in teams - team)

  award(team, amount as number, reason as text):
    - say {amount} to {team.members} for {reason}.
    - team.points += amount

match:
  deals: 30
  until: any(t.has_won for t in teams)

deal:
  from: stock
  after:
    - deal 4 from stock to table
    - while: count(table where rank == 10) >= 3
      do:
        - say With so many kings, the table is dealt again.
        - move table to stock
        - shuffle stock
        - deal 4 from stock to table

phases:
  play:
    until: all_played
    before: deal 3 from stock to each hand if dealer.hand is empty
    turns: everyone from dealer.left
    moves:
      capture:
        choose:
          card: hand
          cards: subsets(table where pips <= card.pips) where adds_up(it, card)
        refusal: The cards that you capture must add up to the one that you play.
        require:
          match first:
            when: count(cards) == 1 or not card.has_match
            refusal: A card of the same rank must be captured before any sum.
        do:
          - move card to table
          - move cards + card to captured
          - last_taker = player
          - award(player.team, 1, "a scopa") if table is empty and not all_played
      play:
        choose: {card: hand}
        when: not card.can_capture
        refusal: That card can capture, so it may not just be laid down.
        do: move card to table

  leftovers:
    if: table is not empty
    do:
      - say {last_taker} captured last, and takes what is left.
      - pause
      - move table to last_taker.captured

  scoring:
    for: team in teams
    do:
      - say {team.members} took {count(team.captured)} cards, with {count(team.coins_of)} in coins
        and a primiera of {team.primiera}.
      - (most cards): award(team, 1, "the most cards") if team.most_cards
      - (most coins): award(team, 1, "the most coins") if team.most_coins
      - (settebello): award(team, 1, "the settebello") if 7D in team.captured
      - (primiera): award(team, 1, "the primiera") if team.best_primiera
      - (re bello): award(team, 1, "the king of coins") if re_bello and 10D in team.captured
      - (napola): award(team, team.coin_run, "the napola") if napola and team.coin_run >= 3
      - pause

win:
  highest: points
  # A deal has fewer than 20 sweeps, and at most 15 other points.
  bounds: 0..35 * deals

invariants:
  only the first four cards can leave a rank twice on the table: >
    count(table) - count(distinct(c.rank for c in table)) <= 3

claims:
  the settebello goes to either side alike:
    share: 7D in seat(0).captured
    per: deal
    between: 45..55
    may_vary: true

# In each of these the last seat deals.
scenarios:
  a match comes before a sum, and a card that can capture must:
    given:
      table: 1C 3C 4S 7S
      hand: [7D 8B 2B, "-"]
    steps:
      - legal: capture 7D 7S, capture 8B 1C 7S, capture 8B 1C 3C 4S, play 2B
      - refused: capture 7D 3C 4S
        because: same rank
      - refused: capture 8B 3C 4S
        because: add up
      - refused: play 7D
        because: can capture

  a sweep scores, and laying a card on the empty table does not:
    given:
      table: 1C 2C 3S 4S
      hand: [10B 5B 6B, 5C 6C 7C]
    steps:
      - capture 10B 1C 2C 3S 4S, play 5C
      - scores: [1, 0]

  partners score together:
    players: 4
    given:
      table: 1C 2C 3S 4S
      hand: [10B 5B 6B, "-", "-", "-"]
    steps:
      - capture 10B 1C 2C 3S 4S
      - scores: [1, 0, 1, 0]

  three kings on the table are dealt again:
    given: [10D 10C 10S 1B, 10D 10C 2B 3B]
    steps:
      - expect: count(table) == 4 and 2B in table and 10S not in table

  # Seat 0 has 20 cards, 5 coins and 21 + 21 + 18 + 18. So has seat 1, which lacks the settebello.
  the last card is no sweep, and tied points go to nobody:
    options: {deals: 1}
    steps:
      - do:
          - move pack to seat(1).captured
          - move (pack where pips <= 4) + (7D, 7C, 6S, 6B) to seat(0).captured
          - move 9B to seat(0).hand
          - move 9S to seat(1).hand
      - play 9B, capture 9S 9B
      - scores: [1, 0]

  # Seat 0 has coins, settebello, king and a napola of 4. Seat 1 has the cards and the primiera.
  three sevens are no primiera without the fourth suit, and the house rules score:
    options: {deals: 1, napola: true, re_bello: true}
    steps:
      - do:
          - move pack to seat(1).captured
          - move (1D, 2D, 3D, 4D, 7D, 10D, 7C, 7S) to seat(0).captured
          - move 9B to seat(0).hand
          - move 8B to seat(1).hand
          - last_taker = seat(1)
      - play 9B, play 8B
      - scores: [7, 2]

  a shared lead plays on:
    options: {target: 11}
    steps:
      - do: [seat(0).points = 15, seat(1).points = 11]
      - do: [move pack to seat(1).captured, move 9B to seat(0).hand, move 9S to seat(1).hand]
      - play 9B, capture 9S 9B
      - expect: deal_number == 2
      - scores: [15, 15]
