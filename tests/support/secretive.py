"""Small random games in which what is legal depends on secrets, and states that look alike."""

import json
import random

import rulerun
from rulerun.api.game import rules_of
from rulerun.model.types import CARD
from support.games import decks_of, names

FRAME = """\
rulerun: 1
name: Secrets
players: {players}
teams: 2
deck: {{suits: {suits}, copies: {copies}}}
ranks: [2..{top}]
zones:
  stock: {{ordered: true}}
  hand: {{per: player, seen_by: {hand}}}
  pile: {{per: player, ordered: true}}
  row: {{per: player, slots: 2}}
  table: {{ordered: true, seen_by: everyone}}
  kitty: {{}}
variables:
  hidden: {{}}
  shown: {{seen_by: everyone}}
  mine: {{per: player, seen_by: owner}}
  tucked: {{per: player}}
  marked: {{type: card}}
  boss: {{start: dealer}}
rules:
  worth(cards): sum(c.pips for c in cards)
  decide(player, limit as number):
    - let noted = {noted}
    - moves: {moves}
deal:
  from: stock
  to: hand
  cards: 2
  after:
    - deal 1 from stock to each pile{facing}
    - deal 1 from stock to table
    - deal 1 from stock to dealer.row(1)
phases:
  main:
    repeat: 3
    turns: {turns}
    do: {turn}
win: {{highest: shown}}
"""

ZONES = (
    *("hand", "hand", "left.hand", "player.left.left.hand", "boss.hand", "pile", "left.pile"),
    *("table", "stock", "kitty", "dealer.row"),
)
CARD_TESTS = (
    *("top(left.pile).rank > 4", "worth(stock) mod 2 == 0"),
    *("{}.face_up", "not {}.face_up", "{}.rank > 3", "{}.suit == clubs", "{} != marked"),
    *("{}.owner == player", "{}.owner == boss", "{}.pips > NUMBER", "{} in CARDS"),
)
NUMBERS = (
    *("hidden", "hidden", "shown", "mine", "left.mine", "tucked", "left.tucked", "boss.mine"),
    *("count(CARDS)", "worth(CARDS)", "(worth(CARDS) mod 3)", "2", "(if TEST then 1 else 3)"),
)
TESTS = (
    *("top(left.pile).rank > 4", "worth(stock) mod 2 == 0"),
    *("NUMBER mod 2 == 0", "NUMBER > NUMBER", "3C in CARDS", "CARDS is empty", "player == boss"),
    *("any(c.face_up for c in ZONE)", "top(pile).face_up"),
    *("top(table).owner == player", "(TEST and TEST)", "(TEST or TEST)"),
)
STEPS = (
    *("hidden = NUMBER", "hidden += 1", "tucked = NUMBER", "left.tucked += 1", "mine = NUMBER"),
    *("marked = top(table)", "marked = top(pile)", "boss = player", "boss = top(table).owner"),
    *("turn pile face up", "turn first(hand, 1) face up", "move first(hand, 1) to kitty"),
    *("move first(kitty, 1) to table", "move first(stock, 1) to hand", "end turn if TEST"),
)
CHOICES = {
    "card": ("CARDS", "ZONE", "ZONE where IT", "ZONE where IT and IT", "hand"),
    "cards": (
        *("2 of ZONE", "some of CARDS", "1..NUMBER of hand", "1..2 of ZONE where IT"),
        *("sets(ZONE by rank)", "subsets(ZONE, 2) where worth(it) > NUMBER"),
    ),
    "number": ("1..3", "1..3 where it > NUMBER"),
    "target": ("others(player)", "everyone where it.mine > 0", "everyone where it != boss"),
    "place": ("slots(row) where it is empty", "slots(boss.row)"),
    "position": ("blind stock", "blind boss.pile"),
}
TESTS_OF = {
    "card": [test.format("card") for test in CARD_TESTS],
    "cards": ["worth(cards) > NUMBER", "count(cards) <= NUMBER", "any(c.face_up for c in cards)"],
    "number": ["number > NUMBER", "number != NUMBER"],
    "target": ["worth(target.hand) > 6", "target != boss", "target.pile is not empty"],
    "place": ["worth(place) < 4", "place is empty"],
    "position": [],
}
STEPS_OF = {
    "card": ["move card to table", "move card to kitty", "marked = card", "hidden = card.pips"],
    "cards": ["move cards to table", "tucked = worth(cards)", "hidden = count(cards)"],
    "number": ["hidden = number", "tucked = number"],
    "target": ["boss = target", "target.tucked += 1"],
    "place": ["hidden = count(place)"],
    "position": ["marked = position", "move position to hand"],
}
GAPS = ("NUMBER", "CARDS", "marked", "boss", "top(table).owner", "top(left.pile)")
TELL_ALL = {
    "when": "false",
    "refusal": "{hidden} {tucked} {left.tucked} {left.mine} {marked} {boss} {limit} {noted}",
}


class Writer:
    """Fills each word in capitals with a phrase of that kind."""

    def __init__(self, chance):
        self.chance, self.locals = chance, ()

    def one_of(self, phrases, depth=0):
        phrase = self.chance.choice(phrases)
        kinds = {
            "NUMBER": (*NUMBERS, *self.locals, *self.locals) if depth < 3 else NUMBERS[:5],
            "TEST": TESTS if depth < 3 else TESTS[:3],
            "CARDS": ("ZONE", "ZONE", "(ZONE where IT)", "(ZONE + ZONE)", "(ZONE where face_up)"),
            "ZONE": ZONES,
            "IT": [test.format("it") for test in CARD_TESTS[: None if depth < 3 else -2]],
        }
        for word, fillers in kinds.items():
            while word in phrase:
                phrase = phrase.replace(word, self.one_of(fillers, depth + 1), 1)
        return phrase

    def some(self, most, make):
        return [make() for _ in range(self.chance.randint(0, most))]

    def step(self, phrases=STEPS):
        step = self.one_of(phrases)
        if " if " not in step and self.chance.random() < 0.3:
            return f"{step} if {self.one_of(TESTS)}"
        return step

    def refusal(self, label, chosen):
        gaps = [*GAPS, *(name for name in chosen if name not in ("place", "position"))]
        return " ".join([label, *self.some(1, lambda: f"{{{self.one_of(gaps)}}}")])

    def move(self):
        chance = self.chance
        chosen = chance.sample(["card", "card", *CHOICES], chance.choice([0, 1, 1, 1, 2]))
        chosen = list(dict.fromkeys(chosen))
        tests = [*TESTS[:7], *(test for name in chosen for test in TESTS_OF[name] * 2)]
        steps = [*STEPS[:-1], *(step for name in chosen for step in STEPS_OF[name] * 4)]

        def conditions(label, most):
            return {
                f"{label} {at}": {"when": test, "refusal": self.refusal(f"{label} {at}", chosen)}
                for at, test in enumerate(self.some(most, lambda: self.one_of(tests)))
            }

        forms = {name: chance.choice(CHOICES[name]) for name in chosen}
        move = {
            "choose": {name: self.one_of([form]) for name, form in forms.items()},
            "when": chance.random() < 0.3 and self.one_of(tests),
            "require": chance.random() < 0.5 and conditions("rule", 2),
            "if_able": chosen and chance.random() < 0.5 and conditions("duty", 3),
            "otherwise": chance.random() < 0.1,
            "secret": chance.choice([False, False, False, True, chosen]),
            "do": self.some(2, lambda: self.step(steps)),
        }
        move["exempt"] = move["if_able"] and chance.random() < 0.3 and self.one_of(tests)
        if move["when"] or any("where" in form for form in forms.values()):
            move["refusal"] = self.refusal("Own", chosen)
        return {key: value for key, value in move.items() if value}

    def turn(self):
        def decide():
            return f"decide({self.one_of(['1', '2', 'NUMBER'])})"

        test = self.one_of(TESTS)
        asking = self.chance.choice(
            [
                *[decide()] * 3,
                f"{decide()} if {test}",
                {f"if {test}": decide(), "else": decide()},
                {"for": f"n in 1..{self.one_of(NUMBERS)} mod 3", "do": "decide(n)"},
            ]
        )
        return [*self.some(2, self.step), asking, *self.some(1, self.step)]

    def game(self):
        chance = self.chance
        players, copies = chance.choice([2, 2, 4]), chance.choice([1, 1, 2])
        turn, noted = self.turn(), self.one_of(NUMBERS)
        self.locals = ("limit", "noted")
        moves = {"play": self.move(), "take": self.move(), "pass": {}, "ask": TELL_ALL}
        return FRAME.format(
            players=players,
            suits=["clubs", "hearts"][: 3 - copies],
            copies=copies,
            top=4 + players + players // 4,
            hand=chance.choice(["owner", "owner", "team", "others"]),
            facing=chance.choice(["", "", " face up"]),
            turns=chance.choice(["everyone", "everyone from boss"]),
            turn=json.dumps(turn),
            noted=noted,
            moves=json.dumps(moves),
        ).replace("'", "")


def typed_moves(game, chance, most):
    """For each move of the game, some ways to type it, whether or not they could ever be legal."""
    pack = names(game.pack)

    def typed(choice):
        if choice.is_group:
            return " ".join(chance.choices(pack, k=chance.choice([1, 1, 2, 2, 3])))
        return chance.choice(pack) if choice.kind == CARD else str(chance.randrange(4))

    moves = rules_of(game).decisions[0].moves * most
    return sorted({" ".join([move.rule.name, *map(typed, move.choices)]) for move in moves})


def look_alikes(game, state, chance, tries):
    """States that the seat to move cannot tell from this one, found by exchanging cards."""
    seat, found = state.to_move, []
    view = state.view(seat)
    dealer = next(each["dealer"] for each in view["history"] if "dealer" in each)
    [dealt], seen = decks_of(state), json.dumps([view["zones"], view["history"]])
    unseen = [at for at, card in enumerate(dealt) if card not in seen]
    for attempt in range(tries):
        # Exchanging any two also finds cards that were seen, but not where they came from.
        places = unseen if attempt % 3 else chance.sample(range(len(dealt)), 2)
        cards = iter(chance.sample([dealt[at] for at in places], len(places)))
        deck = [next(cards) if at in places else card for at, card in enumerate(dealt)]
        try:
            other = game.start(0, dealer=dealer, decks=[deck])
            for move in state.moves:
                legal = other.legal_moves()
                keeps = move in legal and chance.random() < 0.95
                other.apply(move if keeps or not legal else chance.choice(legal))
        except (rulerun.RuleError, rulerun.IllegalMove):
            continue
        if deck != dealt and other.to_move == seat and other.view(seat) == view:
            found.append(other)
    return found


def positions(game, seed, most):
    """States at the first decisions of a random game, until it ends or a rule fails."""
    chance = random.Random(seed)
    try:
        state = game.start(seed)
        while not state.is_over and state.move_count < most:
            yield state.clone()
            state.apply(chance.choice(state.legal_moves()))
    except rulerun.RuleError:
        return
