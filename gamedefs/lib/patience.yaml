rulerun: 1
library: Patience
about: >
  Columns of cards that are built downwards, for one player. A game says how many columns it has,
  and what builds_on what. After the deal and each move it calls tidy_up, which ends a game that
  is_out or is stalemated. For that, it says with progress how far the player has come, and with
  can_go_on whether anything is left to try.

needs:
  rules:
    columns: 7
    builds_on(card, base as card): order == base.order - 1
    progress: 0
    is_out: column is empty
    can_go_on: true

options:
  stalemate_after:
    default: 200
    min: 1
    try: [5]
    about: So many moves in a row that get no further lose the game.

zones:
  stock: {ordered: true, seen_by: nobody}
  column: {slots: columns, ordered: true, look: cascade}

variables:
  furthest: {about: The most progress so far.}
  idle_moves: {about: Moves since the game last got further.}

rules:
  showing(pile as zone): pile where face_up
  in_sight(cards): cards where face_up
  open_end(pile as zone): in_sight(top(pile))
  uncovered: (card for pile in slots(column) if pile is not empty for card in open_end(pile))
  face_down: count(column) - count(column where face_up)
  spaces: count(slots(column) where it is empty)

  # A run is cards that move as one. It lies at the top of its column, and may be a single card.
  runs_with(card, base as card): builds_on(card, base)
  is_break(cards, place as number): >
    place == 1 or not runs_with(item(cards, place), item(cards, place - 1))
  run_length(cards): >
    if cards is empty then 0
    else count(cards) + 1 - first(reversed(1..count(cards)) where is_break(cards, it))
  top_run(cards): last(cards, run_length(cards))
  run_on(pile as zone): top_run(showing(pile))

  fills_a_space(card): true
  fits(card, pile as zone): >
    if pile is empty then fills_a_space else any(builds_on(card, base) for base in open_end(pile))
  is_whole_column(card, pile as zone): >
    count(run_on(pile)) == count(pile) and card in first(showing(pile), 1)
  has_a_place(card): any(fits(card, pile) for pile in slots(column))

  is_covered(pile as zone): pile is not empty and open_end(pile) is empty
  turn_up: [turn top(pile) face up for pile in slots(column) if is_covered(pile)]
  tidy_up:
    - turn_up
    - if progress > furthest:
        - furthest = progress
        - idle_moves = 0
      else: idle_moves += 1
    - if is_out: end game
      else if not can_go_on:
        - say No move is left that could help.
        - end game
      else if idle_moves == stalemate_after:
        - say {idle_moves} moves in a row have got no further.
        - end game

invariants:
  the top of a column is face up: not any(is_covered(pile) for pile in slots(column))
