rulerun: 1
name: Durak
family: Shedding
about: |
  The Russian throw-in game: beat off every attack, and don't be the fool left holding cards.

  Everyone gets six cards from a pack of 36. The bottom card of the stock lies face up, and its
  suit is trump. In each bout the attacker lays one or more cards of a rank, and the next player
  to the left defends. A card is beaten by a higher one of its suit, and a plain card by any
  trump: "beat 7H 9H" covers the seven with the nine. The others may then throw in cards of any
  rank on the table, which must be beaten too. A bout has at most six attacking cards, and never
  more than the defender held.

  A defender who beats them all discards the table and attacks next. One who cannot, or would
  rather not, takes the whole table and whatever else is thrown in, and the next player attacks.
  After each bout everyone draws back up to six. Once the stock is gone, players drop out as their
  hands empty, and the last with cards is the durak. Whoever is the durak least often wins.
rulings:
  - The holder of the lowest trump shows it and attacks first; if nobody has one, the dealer's left.
  - The durak deals next, and the player to the left attacks first. A draw passes the deal left.
  - With six players the whole pack is dealt, and the trump card is the dealer's last.
  - Cards are thrown in one rank at a time, once the defender has beaten all so far or given up.
  - The attacker has the first chance to throw in, and then the others clockwise.
  - While there is room, everyone who may throw in is asked, even if only to pass.
  - The attacker draws first, then the others clockwise, and the defender last.
  - A player who transfers an attack becomes the attacker. Just showing a trump does not transfer.
  - A bout is always played out. If it leaves nobody with cards, the deal is a draw.
  - So that play cannot go round for ever, 100 bouts in a row that are all taken are a draw too.
  - Everyone plays alone; there are no partnerships.

players: 2..6
use: [beating]

options:
  transfers: {default: false, about: "Perevodnoy: a defender may add to the rank and pass it on."}
  throwers:
    default: all
    values: [all, neighbours]
    about: With neighbours, only the attacker and the next player after the defender throw in.
  first_bout: {default: 6, min: 5, max: 6, about: The most attacking cards until the first discard.}

deck:
  suits: [clubs, diamonds, hearts, spades]
ranks: [6..10, J, Q, K, A]

zones:
  stock: {ordered: true, seen_by: nobody}
  hand: {per: player, seen_by: owner}
  unbeaten: {ordered: true, seen_by: everyone}
  beaten:
    ordered: true
    seen_by: everyone
    look: pairs
    about: Each attacking card, then what beat it.
  discards: {seen_by: nobody}

variables:
  attacker: {start: dealer.left, lasts: deal, seen_by: everyone}
  defender: {type: seat, lasts: deal, seen_by: everyone}
  taking: {type: truth, lasts: deal}
  taken_in_a_row: {lasts: deal}

rules:
  table: beaten + unbeaten
  on_table(card): any(c.rank == card.rank for c in table)
  limit: if discards is empty then first_bout else 6
  # How many more attacking cards the bout can take.
  room: min(limit - count(beaten) / 2, count(defender.hand)) - count(unbeaten)
  attackers: everyone from attacker where it != defender
  may_throw(player): throwers == all or player == attacker or player == defender.neighbour
  trumps_dealt: (c for p in everyone for c in p.hand if c.suit == trump)

  draw_up(player):
    - deal min(6 - count(hand), count(stock)) from stock to hand if count(hand) < 6

match:
  deals: 3
  next_dealer: if loser == none then dealer.left else loser

deal:
  from: stock
  after:
    - turn first(stock) face up
    - trump = first(stock).suit
    - say Trumps are {trump}.
    - deal 6 from stock to each hand

phases:
  opening:
    if: loser == none and trumps_dealt is not empty
    do:
      - attacker = lowest(trumps_dealt by rank).owner
      - say {attacker} has the lowest trump.
      - show lowest(trumps_dealt by rank)

  bout:
    until: count(holders) <= 1 or taken_in_a_row == 100
    before:
      - defender = attacker.neighbour
      - taking = false
      - say {attacker} attacks {defender}.
    phases:
      attack:
        turns: attacker
        moves:
          attack:
            choose: {cards: sets(hand by rank)}
            refusal: Attack with cards of one rank.
            require:
              room: {when: count(cards) <= room, refusal: "The defender has only {room} to play."}
            do: move cards to unbeaten
      fight:
        until: unbeaten is empty or taking
        phases:
          defence:
            until: unbeaten is empty or taking
            turns: defender
            moves:
              beat:
                choose: {target: unbeaten, card: hand}
                when: card.beats(target)
                refusal: It takes a higher card of the suit, or a trump on a plain card.
                do: move (target, card) to beaten
              transfer:
                choose: {cards: sets(hand by rank) where first(it).rank == first(unbeaten).rank}
                refusal: Transfer with cards of the rank of the attack.
                require:
                  house rule: {when: transfers, refusal: Transfers are not allowed in this game.}
                  in time: {when: beaten is empty, refusal: You have already begun to defend.}
                  enough cards:
                    when: neighbour != player and count(neighbour.hand) >= count(unbeaten + cards)
                    refusal: The next player has too few cards to defend with.
                do:
                  - move cards to unbeaten
                  - attacker = player
                  - defender = neighbour
                  - say The attack passes to {defender}.
              take: taking = true
          throwing_in:
            turns: attackers where may_throw
            do:
              - while: has_cards and room > 0
                moves:
                  throw:
                    choose: {cards: sets(hand by rank) where first(it).on_table}
                    refusal: Throw in cards of one rank that is already on the table.
                    require:
                      room: {when: count(cards) <= room, refusal: "Only {room} more will fit."}
                    do: [move cards to unbeaten, end throwing_in if not taking]
                  pass: end turn
    after:
      - if taking: say {defender} picks up the table.
        else: say {defender} beats off the attack.
      - pause
      - if taking: [move table to defender.hand, taken_in_a_row += 1]
        else: [move table to discards, taken_in_a_row = 0]
      - draw_up(p) for p in attackers + defender
      - attacker = if defender.has_cards and not taking then defender else defender.neighbour

  result: name_the_loser("durak")

win:
  lowest: losses
  bounds: 0..deals

invariants:
  no attack is too large: defender == none or room >= 0
  beaten cards lie in pairs: count(beaten) mod 2 == 0

claims:
  nearly every deal has a durak:
    share: loser != none
    per: deal
    between: 95..
    may_vary: true

# The last seat deals. The ace of spades is at the bottom of the stock, so spades are trumps.
scenarios:
  the lowest trump attacks, and a defender who beats everything attacks next:
    given:
      hand: [9C 7D 9H 10H KH 8S, 7C 7H 8C 10D QD 6S]
    steps:
      - to_move: 1
      - refused: attack 7C 8C
        because: one rank
      - attack 7H
      - legal: beat 7H 9H, beat 7H 10H, beat 7H KH, beat 7H 8S, take
      - refused: transfer 7D
        because: not allowed
      - beat 7H 10H
      - legal: throw 7C, throw 10D, pass
      - throw 7C, beat 7C 9C, pass
      - expect: count(discards) == 4 and count(stock) == 20
      - to_move: 0

  a defender who takes gets what else is thrown in, and misses the attack:
    players: 3
    given:
      hand: [7C 7D 8C 9C 10C 6S, 6C 6D 8D 9D 10D JD, 7H 8H 9H 10H JH QH]
    steps:
      - attack 7C, take, throw 7D, pass, throw 7H, pass
      - expect: count(seat(1).hand) == 9 and attacker == seat(2) and defender == seat(0)

  the attacker draws first and the defender last:
    players: 5
    given:
      hand: [6C 6D 6H 6S 10C 10D, 7C 7D 7H 7S JC JD, 10H JH QH KH QC QD, "-", "-"]
    steps:
      - attack 6C 6D 6H 6S, beat 6C 7C, beat 6D 7D, beat 6H 7H, beat 6S 7S
      - pass, pass, pass, pass
      - expect: count(seat(0).hand) == 6 and count(seat(1).hand) == 4 and AS in seat(1).hand

  with six players the dealer gets the trump card:
    players: 6
    given: 6C
    steps:
      - expect: stock is empty and trump == spades and AS in dealer.hand

  with no trump dealt, the dealer's left attacks:
    given:
      hand: [6C 7C 8C 9C 10C JC, 6D 7D 8D 9D 10D JD]
    steps:
      - to_move: 0

  by house rule the first bout stops at five cards:
    options: {first_bout: 5}
    given:
      hand: [6C 6D 6H 6S 7D 7H, 7C 8D 9D 10D JD QD]
    steps:
      - attack 6C 6D 6H 6S, beat 6C 7C, take
      - legal: throw 7D, throw 7H, pass
      - throw 7D
      - expect: count(seat(1).hand) == 11

  by house rule only the defender's neighbours throw in:
    players: 4
    options: {throwers: neighbours}
    given:
      hand: [6C 7C 8C 9C 10C 6S, "-", "-", "-"]
    steps:
      - attack 6C, take, pass
      - to_move: 2
      - pass
      - expect: attacker == seat(2)

  an attack is transferred only before the defence, and to a player with enough cards:
    options: {transfers: true}
    given:
      hand: [7C 7S 8C 9C 10C JC, 7D 7H 8D 9D 10D JD]
    steps:
      - attack 7C
      - do: move (9C, 10C, JC) to discards
      - refused: transfer 7D 7H
        because: too few
      - transfer 7D
      - to_move: 0
      - beat 7C 8C
      - refused: transfer 7S
        because: already begun

  the last with cards is the durak, and deals next:
    options: {deals: 2}
    given:
      hand: [6C 6D 8C 9C 10C 6S, 7C 7D 8D 9D 10D JD]
    steps:
      - do: move stock + seat(1).hand - 7C to discards
      - refused: attack 6C 6D
        because: only 1
      - attack 6C, beat 6C 7C
      - expect: seat(0).losses == 1 and seat(1).losses == 0 and dealer == seat(0)
      - to_move: 1

  beating the last card with the last card is a draw:
    options: {deals: 1}
    given:
      hand: [6C 6D 8C 9C 10C 6S, 7C 7D 8D 9D 10D JD]
    steps:
      - do: move pack - (6C, 7C) to discards
      - attack 6C, beat 6C 7C
      - scores: [0, 0]

  a hundred bouts taken in a row are a draw, and the deal passes left:
    options: {deals: 2}
    given:
      hand: [6C 6D 8C 9C 10C 6S, 7C 7D 8D 9D 10D JD]
    steps:
      - do: taken_in_a_row = 99
      - attack 6C, take, pass
      - expect: deal_number == 2 and dealer == seat(0) and all(p.losses == 0 for p in everyone)
