# Text that is cut, joined or spoken by mistake, each kind beside its innocent look-alikes.
--- # a hash that cuts text
name: Game #1 # expect: cut-text "quotation marks"
rulings:
  - The # of tricks is public. # expect: cut-text
  - Play the #wild card last. # expect: cut-text
phases:
  main:
    turns: everyone
    moves:
      pass:
        when: hand is not empty
        refusal: Law #4 forbids it. # expect: cut-text
        do:
          - say {player} is in deal #{deal_number}. # expect: cut-text
          - say Deal # {deal_number} # expect: cut-text
          - say See rule # 7 for this. # expect: cut-text
          - say This is deal
            #{deal_number} # expect: cut-text
--- # real comments
name: Game # the first
about: A game. # See rule #2.
phases:
  main: #1 of two
    turns: everyone #2
    do:
      - say {player} is in # until knocked out
      - say {player} passes #no score
      - say Nothing to play with # so the turn passes.
      - say {player} scores. # 2 points, as in {the book}
      - say Next.  #2 in the book
      #3 was here
      - "say Rule #2 is whole."
      - say Trick#2 is whole.
      - >-
        say Rule #3 is whole too.
--- # a comma that cuts
rulings: [Aces are high, and twos low] # expect: cut-text "splits this ruling"
options:
  stake: {default: 1, try: [1,000]} # expect: cut-text "comma"
win: {highest: stake}
--- # commas that part items
rulings: [Aces are high, Twos are low, "Ties, if any, are shared"]
options:
  stake: {default: 1, try: [1,100,200]}
win: {highest: stake}
--- # a condition that is spoken
variables:
  points: {per: player, seen_by: everyone, start: 1}
  ready: {start: true, seen_by: everyone}
phases:
  main:
    turns: everyone
    do:
      - say {player} sweeps if points > 5 # expect: spoken-code "- if points > 5: say ..."
      - say {player} sweeps. if {points} > 5 # expect: spoken-code "- if points > 5: say ..."
      - say {player} is out if hand is empty # expect: spoken-code
      - say Even if points = 5 # expect: spoken-code
      - say Go if ready # expect: spoken-code
      - say Lucky (if AS in hand) # expect: spoken-code
      - say Lucky if top(stock).suit == hearts and ready. # expect: spoken-code
      - say Wait unless ready # expect: spoken-code "if not (ready)"
      - say Well done when points >= 2 # expect: spoken-code
      - say Welcome for q in everyone # expect: spoken-code "for: q in everyone"
      - say {player} scores; points += 1 # expect: spoken-code "step of its own"
--- # sentences with an if
variables:
  ready: {start: true, seen_by: everyone}
phases:
  main:
    turns: everyone
    do:
      - say {player} must follow if able
      - say You win if you can
      - say Draw if possible
      - say Go on if ready.
      - say Go on when ready
      - say The game ends if stock is empty.
      - say Ask if {player} agrees
      - say One for all in turn
      - say {if ready then 1 else 2} for now
      - say Double if hearts
      - say The score is 2 + 2 = 4
      - if ready: say {player} is ready.
--- # a step that has lost its dash
phases:
  main:
    - say The deal is over.
      end deal # expect: joined-line "starts with "- ""
--- # text that is cut at a comma, whose end becomes a move
phases:
  main:
    turns: everyone
    moves: {pass: say Hi, sir} # expect: cut-text
  innocent:
    turns: everyone
    moves: {knock: say Hi, pass: }
