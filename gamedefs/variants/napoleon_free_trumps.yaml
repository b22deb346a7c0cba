rulerun: 1
extends: napoleon
name: Napoleon, no forced trumping
about: Napoleon in which a player who cannot follow suit may play any card.

replace:
  about.duties: You must follow suit; if you cannot, play anything.
  rulings.beating: Nobody has to beat a card, or to trump one.

remove:
  - invariants.whoever could not follow, trumped if they could
  - phases.tricks.moves.play.if_able.trump
  - scenarios.a player who cannot follow must trump

scenarios:
  a player who cannot follow may keep a trump:
    players: 2
    given:
      hand: [AH 7S 8S 9S 10S, 6H 7H JC QC KC]
    steps:
      - pass, bid 1, pass, keep, play AH, play 6H, play 7S
      - legal: play 7H, play JC, play QC, play KC
