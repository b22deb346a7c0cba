# Rows for each player and suit, a discard pile for each suit, and a variable that goes by suit.
rulerun: 1
name: Expeditions
about: Lay each suit in rising order. A row that you begin costs 10, and earns its pips.
players: 2

deck:
  suits:
    red: {colour: red}
    green: {colour: green}
    blue: {colour: blue}
    yellow: {colour: yellow}
ranks: [2..9]

zones:
  stock: {ordered: true}
  hand: {per: player, seen_by: owner}
  row: {per: [player, suit], ordered: true, seen_by: everyone}
  discards: {per: suit, ordered: true, seen_by: everyone, look: pile}
variables:
  worth: {per: [player, suit], seen_by: everyone}
  thrown: {type: suit, seen_by: everyone}

deal: {from: stock, to: hand, cards: 5}

phases:
  exploring:
    turns: around from dealer.left until stock is empty
    do: thrown = none
    phases:
      laying:
        moves:
          lay:
            choose: {card: hand}
            when: row(suit) is empty or rank > top(row(suit)).rank
            refusal: Your {suit} row is past that.
            do:
              - worth(suit) -= 10 if row(suit) is empty
              - worth(suit) += pips
              - move card to row(suit)
          discard:
            choose: {card: hand}
            do: [move card to discards(suit), thrown = suit]
      drawing:
        moves:
          draw: deal 1 from stock to hand
          take:
            choose: {pile: slots(discards) where it is not empty}
            when: top(pile).suit != thrown
            refusal: You cannot take back your discard.
            do: deal 1 from pile to hand

win:
  highest: sum(worth(s) for s in suits)

scenarios:
  rows rise, and a discard is for the other player:
    given:
      hand: [5R 3R 7G 2B 9Y, 4B 5B 6B 7B 8B]
    steps:
      - lay 5R, draw, discard 4B
      - refused: take blue
        because: take back
      - draw
      - refused: lay 3R
        because: red row is past
      - lay 7G, take blue
      - expect: 4B in seat(0).hand and seat(0).worth(red) == -5 and seat(1).row is empty
      - {seat: 1, sees: seat(0).row(green), hidden: seat(0).hand}
