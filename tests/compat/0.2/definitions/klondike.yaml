rulerun: 1
name: Klondike
family: Patience
about:
  - "The best-known solitaire: turn up the columns, and build each suit from ace to king."
  - >
    Seven columns are dealt, of one to seven cards, each with only its top card face up. The other
    24 cards are the stock.
  - (building): >
      Build a card on its suit's foundation, starting with the ace. Or move it to a column, onto
      a card one rank higher and of the other colour. A card takes with it any that lie on it.
    describes: rules.builds_on
  - (spaces): Only a king may fill an empty column. A card that is uncovered is turned face up.
    describes: rules.fills_a_space
  - >
    Draw from the stock to the waste, whose top card may be played. When the stock is used up, turn
    the waste over to make it again.
  - The game is won when every card is on a foundation. The score is how many are.
rulings:
  - The top card of a foundation may be moved back to a column, unless it would at once build by
    itself again.
  - A king that is already at the foot of its column may not move to an empty one.
  - The game is lost when you give up, or when no move that could help has come up in a whole pass
    through the stock.
  - (getting further): It is also lost after 200 moves in a row that get no further. Turning up a
      card, playing one from the waste and building one all get further.
    describes: options.stalemate_after.default

players: 1
use: [foundations]

options:
  draw: {default: 1, min: 1, max: 3, about: How many cards are drawn at once. Three is harder.}
  passes:
    default: 0
    min: 0
    try: [1, 3]
    about: How often you may go through the stock. With 0 there is no limit.

deck:
  suits: [clubs, diamonds, hearts, spades]
ranks: [A, 2..10, J, Q, K]

zones:
  waste: {ordered: true, seen_by: everyone, look: pile}

variables:
  pass: {start: 1, seen_by: everyone, shown_if: passes > 0}
  had_a_play: {start: false, about: Some move could have helped during this pass.}

replace:
  rules.fills_a_space: rank == K
  rules.run_on: showing(pile)

rules:
  columns: 7
  built: (top(pile) for pile in slots(foundation) if pile is not empty)
  spare: last(waste, 1)
  returnable: built where is_needed or not auto_build
  has_a_pass_left: passes == 0 or pass < passes
  can_play: has_a_play or any(can_move(card) for card in returnable)
  can_go_on: stock is not empty or waste is not empty and has_a_pass_left and had_a_play or can_play
  progress: 2 * count(foundation) + count(column) - face_down

  settle:
    - build_by_itself
    - had_a_play = had_a_play or can_play
    - tidy_up

deal:
  from: stock
  after:
    - for: row in 0..columns - 1
      do: deal 1 from stock to pile for pile in last(slots(column), columns - row)
    - settle

phases:
  playing:
    while: true
    turns: everyone
    moves:
      build:
        about: Puts a card on its foundation.
        choose: {card: uncovered + spare}
        when: is_next
        refusal: The {suit} foundation is not ready for {card}.
        do: move card to foundation(suit)
        weight: 20
      move:
        about: Puts a card on a column, with any that lie on it.
        choose: {card: in_runs + spare + returnable, target: slots(column)}
        require:
          a king: {when: target is not empty or fills_a_space, refusal: Only a king fills a space.}
          a base:
            when: fits(target)
            refusal: "{card} must go on a card one rank higher, of the other colour."
          a point: {when: not is_pointless(target), refusal: That would change nothing.}
        do: carry(card, target)
        weight: 4
      draw:
        when: stock is not empty
        refusal: The stock is empty.
        do: deal min(draw, count(stock)) from stock to waste
      turn over:
        about: The waste becomes the stock again.
        require:
          no stock: {when: stock is empty, refusal: There are still cards in the stock.}
          a waste: {when: waste is not empty, refusal: There is no waste to turn over.}
          a pass: {when: has_a_pass_left, refusal: That was your last pass through the stock.}
        do:
          - deal all from waste to stock
          - pass += 1 if passes > 0
          - had_a_play = false
      give up: {weight: 0, do: end game}
    after: settle

win:
  highest: count(foundation)
  goal: is_out
  bounds: 0..count(pack)

invariants:
  the cards face up in a column are a run: >
    all(run_length(showing(pile)) == count(showing(pile)) for pile in slots(column))

claims:
  it can be won: {sometimes: is_out}

# A column is given from its top card down.
scenarios:
  only the top cards are dealt face up:
    options: {auto_build: false}
    given: {column(1): 2C, column(2): 3C 4C}
    steps:
      - expect: all(count(column(n)) == n for n in 1..7) and count(stock) == 24
      - sees: 2C, 3C
        hidden: 4C, stock

  a card takes its run to a higher card of the other colour, and uncovers another:
    given:
      column(1): 7H
      column(2): 8S 2D
      column(3): 9D 3D 4D
      column(4): 9C
      column(5): 8D
      column(6): KS
      column(7): QS
    steps:
      - refused: move 7H 5, move 7H 4, move 8S 4
        because: one rank higher, of the other colour
      - move 7H 2
      - refused: move 9D 1
        because: Only a king
      - move 8S 3
      - expect: count(column(3)) == 5 and top(column(3)) == 7H
      - sees: 2D
      - move KS 1
      - expect: count(column(1)) == 1

  a king at the foot of a column stays there:
    given:
      column(1): 4H
      column(2): KH 3D
      column(3): 5C
      column(4): 4S 8D
    steps:
      - move 4H 3, move KH 1, move 3D 4
      - expect: column(2) is empty
      - refused: move KH 2
        because: change nothing

  a card builds by itself only when no other could need it:
    given:
      column(1): AH
      column(2): 2H 3H
      column(3): 5C
      column(4): 5S
      column(5): 9C
      column(6): 4S
      column(7): JC
      stock: AS
    steps:
      - expect: count(foundation) == 2 and top(column(2)) == 3H
      - refused: build 5C
        because: clubs foundation is not ready
      - refused: move 2H 1
      - build 3H
      - scores: [3]
      - move 3H 6, draw, build AS
      - scores: [3]

  the waste is turned over in the same order:
    options: {draw: 3, passes: 2}
    given:
      column(1): KC
      column(2): KD
      column(3): KH
      column(4): KS
      column(5): 9C
      column(6): 9S
      column(7): 7C
      stock: 2D 3D AD
    steps:
      - refused: turn over
        because: still cards in the stock
      - draw
      - legal: build AD, draw, give up
      - draw, draw, draw, draw, draw, draw, draw
      - refused: draw
      - turn over, draw, build AD
      - expect: top(waste) == 3D
      - draw, draw, draw, draw, draw, draw
      - legal: draw, give up
      - draw
      - refused: turn over
        because: last pass

  giving up loses:
    steps:
      - give up
      - outcome: finished
      - winners: []
