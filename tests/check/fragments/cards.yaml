# Steps that do not do with cards what they seem to say. Each part is made a whole game by `sketch`.
--- # a twin named where there is no player
deck: {suits: [hearts], copies: if rank == A then 20 else 1}
phases:
  main:
    - move AH to table # expect: which-copy "the first in the pack"
    - move KH to table
    - move AH from stock to table
    - say It is with {AH.owner}. # expect: which-copy "AH from ZONE"
    - say It has {AH.pips} pips.
--- # twins only with some option
options:
  packs: {default: 1, min: 1, max: 2}
deck: {suits: [clubs, hearts], copies: packs}
phases:
  main:
    turns: everyone
    do: show AH # expect: which-copy "the player's own"
--- # face down where all can see
zones:
  stock: {ordered: true}
  hand: {per: player, seen_by: owner}
  table: {ordered: true, seen_by: everyone}
  brow: {per: player, seen_by: others}
  row: {slots: 2, seen_by: everyone}
  grid: {}
rules:
  lay(zone):
    - deal 1 from stock to zone face down # expect: face-down "in "table""
phases:
  main:
    turns: dealer
    do:
      - deal 1 from stock to table face down # expect: face-down "seen_by: everyone"
      - deal 1 from stock to each brow face down # expect: face-down "seen_by: others"
      - deal 1 from stock to each hand face down
      - deal 1 from stock to grid face down
      - deal 1 from stock to table
      - turn top(table) face down # expect: face-down
      - turn grid face down
      - lay(table)
    moves:
      put:
        choose: {card: hand, place: slots(row)}
        do: move card to place face down # expect: face-down "in "row""
      hide:
        choose: {card: table}
        do: [move card to grid face up, turn card face down]
      cover:
        choose: {card: hand}
        do:
          - move card to table
          - turn card face down # expect: face-down
--- # a dash for a range
ranks: [2-10, J, Q, K, A] # expect: dash-range "2..10"
phases:
  main:
    turns: dealer
    moves:
      lay: {choose: {cards: 1-3 of hand}} # expect: dash-range "1..3"
      keep: {choose: {cards: 3 - 1 of hand}}
--- # a card that is named, but to nobody
phases:
  main:
    turns: dealer
    moves:
      guess: {choose: {card: pack}} # expect: unheard-card "public: card"
      call: {choose: {card: pack}, public: card}
      wish: {choose: {card: pack}, secret: card}
      shout: {choose: {card: pack}, do: "say {card}"}
