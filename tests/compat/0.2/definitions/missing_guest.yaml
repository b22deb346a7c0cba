rulerun: 1
name: The Missing Guest
family: Modern
about: |
  Sixteen guests came to the hotel, and one has vanished: be the first to say who.

  There are eight kinds of guest, two of each, and each kind sleeps in the east wing or the west.
  One card is put aside unseen, and each player is dealt three. On your turn, play a guest to your
  lounge and do what the card says. Then you may name the missing guest, and you must if your hand
  is empty. Name the right one, and you win the deal. Name another, and you sit the rest of it out.
rulings:
  - Whoever names the wrong guest is shown the right one, and keeps their cards hidden.
  - A player who is sitting out still answers the Gossip, the Tax Inspector and the Pickpocket.
  - A Mimic copies only what a card does when it is played.
  - Nobody draws, so a deal has at most three rounds.

players: 2..4
default_players: 3

cards:
  Night Porter: {copies: 2, wing: east, text: Look at the top two cards of the stock.}
  Gossip: {copies: 2, wing: east, text: Each other player shows you a card of their choice.}
  Pickpocket: {copies: 2, wing: east, text: Take a card unseen from a player. Give them one back.}
  Tax Inspector: {copies: 2, wing: east, text: Name a guest. The others say how many they hold.}
  Fortune Teller: {copies: 2, wing: west, text: Everyone learns the missing guest's wing.}
  Mimic: {copies: 2, wing: west, text: Do what a guest in any lounge does. Not a Mimic.}
  Night Owl: {copies: 2, wing: west, text: See the stock's top card as your turns start.}
  Bell Boy: {copies: 2, wing: west, text: When he enters a lounge the top of the stock joins him.}

zones:
  stock: {ordered: true}
  missing: {about: The guest who has vanished.}
  hand: {per: player, seen_by: owner, ordered: true}
  lounge: {per: player, seen_by: everyone}

variables:
  out: {per: player, start: false, lasts: deal, seen_by: everyone}
  solved: {per: player, seen_by: everyone}

rules:
  holders(player): others(player) where hand is not empty
  to_copy: (c for p in everyone for c in p.lounge if c not in (Mimic, Night_Owl, Bell_Boy))

effects:
  Night Porter: show last(stock, 2) to player
  Gossip:
    before: let listener = player
    turns: holders
    moves:
      whisper:
        choose: {guest: hand}
        do: show guest to listener
  Pickpocket:
    if: holders is not empty
    moves:
      rob:
        choose: {victim: holders, loot: blind victim.hand}
        do:
          - move loot to hand
          - moves:
              give:
                choose: {gift: hand}
                do: [move gift to victim.hand, shuffle victim.hand]
  Tax Inspector:
    moves:
      audit:
        choose: {guest: pack}
        public: guest
        do:
          for: p in others(player)
          do: say {p} holds {count(p.hand where it == guest)}.
  Fortune Teller: say The missing guest slept in the {first(missing).wing} wing.
  Mimic:
    if: to_copy is not empty
    moves:
      copy:
        choose: {model: to_copy}
        do: resolve(model)
  Night Owl in lounge at turn start: show last(stock, 1) to player
  Bell Boy enters lounge: deal 1 from stock to lounge if stock is not empty

match:
  deals: players

deal:
  from: stock
  to: hand
  cards: 3
  after: deal 1 from stock to missing

phases:
  search:
    turns: around from dealer.left until all(p.out for p in everyone)
    skip: out
    phases:
      playing:
        moves:
          play:
            choose: {card: hand}
            do: [move card to lounge, resolve(card)]
      naming:
        moves:
          wait:
            when: hand is not empty
            refusal: With no cards left, you must name a guest.
          name:
            choose: {guest: pack}
            public: guest
            do:
              - if guest in missing:
                  - turn missing face up
                  - solved += 1
                  - end deal
              - show missing to player
              - say It is not the {guest}.
              - out = true

win:
  highest: solved
  bounds: 0..deals

invariants:
  one guest is missing: count(missing) == 1
  whoever is out plays no more: {move: play, holds: not out}

claims:
  a wild guess is sometimes right: {share: any(p.solved > 0 for p in everyone), between: 50..85}
  a search can go to its last round:
    sometimes: any(p.hand is empty for p in everyone)
    players: 2
