"""What steps mean: plays one game with random seats, and writes down how it went."""

from contextlib import suppress
from dataclasses import dataclass, field

from reference.expressions import Evaluator, fitting, present, whole
from reference.laying import laid_table, position, reset
from reference.moves import legal_moves, text_of
from reference.table import Failure, TooLarge
from rulerun.model import steps
from rulerun.model.program import places_set, walk
from rulerun.model.types import CARD, NUMBER, Kind
from rulerun.model.values import LocalValue


@dataclass
class Decision:
    seat: int
    legal: list
    """The text of each move."""
    position: dict
    """See `position`."""


@dataclass
class Story:
    decisions: list = field(default_factory=list)
    made: list = field(default_factory=list)
    """Each move, by its place among the legal ones."""
    outcome: str = "too large"
    """Or else `finished`, `truncated`, `endless` or `failed`."""
    failure: Failure | None = None
    scores: list | None = None
    position: dict | None = None


@dataclass
class _Leave(Exception):
    name: str


@dataclass
class _Over(Exception):
    outcome: str


def split(key, index):
    """SplitMix64, as docs/architecture.md has it."""
    word = (key + (index + 1) * 0x9E3779B97F4A7C15) % 2**64
    word = (word ^ word >> 30) * 0xBF58476D1CE4E5B9 % 2**64
    word = (word ^ word >> 27) * 0x94D049BB133111EB % 2**64
    return word ^ word >> 31


def below(word, bound):
    return (word >> 18) * bound >> 46


def play(
    program,
    players,
    seed,
    number,
    step_limit,
    invariants=False,
    says=False,
    most_work=40_000,
    most_moves=600,
):
    """With the default options. `says` is whether anyone listens to `say`."""
    evaluator = Evaluator(laid_table(program, players), most_work, most_moves)
    game = _Game(evaluator, split(seed, number), step_limit, invariants, says)
    with suppress(TooLarge):
        try:
            game.play()
        except Failure as failure:
            game.story.outcome, game.story.failure = "failed", failure
    return game.story


class _Game:
    def __init__(self, evaluator, key, step_limit, invariants, says):
        self.evaluator, self.table = evaluator, evaluator.table
        self.program, self.story = self.table.program, Story()
        self.chance_key, self.seats_key = split(key, 0), split(key, 1)
        self.steps_left, self.checks_invariants, self.says = step_limit, invariants, says
        self.names = {}
        """Every local. An effect may run inside itself, and then gives them back as they were."""
        places = [place for node in walk(self.program.flow) for place in places_set(node)]
        self.changing = {place.local for place in places if isinstance(place, LocalValue)}
        """The locals that have only a variable's room, since a step sets them."""
        self.chance_events = 0
        self.surprises = 0
        """Decisions, and shuffles that could change something."""

    def value(self, expression):
        return self.evaluator.kept(expression, self.names)

    def present(self, expression):
        return self.evaluator.present(expression, self.names)

    def cards(self, expression):
        entries = self.evaluator.value(expression, self.names)
        return whole(present(card, expression) for card in entries)

    def play(self):
        story, win, outcome = self.story, self.program.win, "finished"
        try:
            self.run(self.program.flow)
        except _Over as over:
            outcome = over.outcome
        if outcome != "endless":
            seats = range(self.table.players)
            story.scores = [
                self.score(seat, outcome == "finished" and win.bounds) for seat in seats
            ]
        story.outcome, story.position = outcome, position(self.table)

    def score(self, seat, bounds):
        score = self.evaluator.value(self.program.win.score, {self.program.win.player: seat})
        if bounds and not self.value(bounds[0]) <= score <= self.value(bounds[1]):
            raise Failure("out-of-bounds")
        return score

    def run(self, sequence):
        for step in sequence:
            self.evaluator.spend()
            self.step(step)

    def step(self, step):
        table, names = self.table, self.names
        match step:
            case steps.Let(local=local, value=value):
                names[local] = self.value(value)
                if local in self.changing and self.is_too_long(names[local], local.type):
                    raise TooLarge
            case steps.Assign(place=place, value=value):
                self.assign(place, value)
            case steps.Pay():
                self.pay(step)
            case steps.Reset(variables=variables):
                reset(self.evaluator, variables)
            case steps.Transfer(cards=cards, target=target):
                cards, zone = self.cards(cards), self.value(target)
                for card in cards:
                    table.move(card, zone, step.under, step.face_up)
            case steps.Deal():
                self.deal(step)
            case steps.Gather(target=target):
                table.gather(self.value(target))
            case steps.Shuffle(zone=zone):
                self.shuffle(zone)
            case steps.DrawDealer(seat=seat):
                drawn = below(split(self.chance_event(), 0), table.players)
                table.variables[self.program.dealer, 0] = self.present(seat) if seat else drawn
            case steps.Swap(first=first, second=second) if first.type == CARD:
                table.swap(self.present(first), self.present(second))
            case steps.Swap(first=first, second=second):
                self.swap_zones(self.value(first), self.value(second))
            case steps.Turn(cards=cards, face_up=face_up):
                for card in self.cards(cards):
                    table.turn(card, face_up)
            case steps.Show(cards=cards, seats=seats):
                _ = self.cards(cards), seats and self.value(seats)
            case steps.Say(text=text):
                self.say(text)
            case steps.Pause() | steps.DealMark(over=True):
                self.check_invariants()
            case steps.DealMark():
                pass
            case steps.Fail(span=span, code=code):
                raise Failure(code, span)
            case steps.Perform(procedure=rule, arguments=arguments) if rule.is_shared:
                given, outer = [self.present(each) for each in arguments], names.copy()
                names |= dict(zip(rule.parameters, given, strict=True))
                self.run(rule.body)
                names |= outer
            case steps.Perform(procedure=rule, arguments=arguments):
                names |= dict(zip(rule.parameters, map(self.value, arguments), strict=True))
                self.section(rule.name, rule.body)
            case steps.If(condition=condition, then=then, otherwise=otherwise):
                self.run(then if self.value(condition) else otherwise)
            case steps.Repeat(times=times, body=body):
                for _ in range(self.value(times)):
                    self.count_step()
                    self.run(body)
            case steps.While():
                self.loop(step)
            case steps.For(entry=entry, source=source, body=body):
                for names[entry] in self.value(source):
                    if entry.type == NUMBER:
                        self.count_step()
                    self.run(body)
            case steps.Section(name=name, body=body):
                self.section(name, body)
            case steps.End(name=name):
                raise _Leave(name)
            case steps.Ask():
                self.ask(step)
            case _:
                raise NotImplementedError(step)

    def place(self, expression):
        """A mapping, and the key in it."""
        if isinstance(expression, LocalValue):
            return self.names, expression.local
        return self.evaluator.variable(expression, self.names)

    def assign(self, place, expression):
        (store, key), value = self.place(place), self.value(expression)
        if key == (self.program.dealer, 0):
            present(value, expression)
        is_on_a_card = store is not self.names and place.variable.is_mark and place.type.is_list
        if is_on_a_card and len(value) > self.table.room_on_a_card(place.type):
            raise Failure("list-full")
        if self.is_too_long(value, place.type):
            # A local may have more room than the manual promises.
            raise TooLarge if store is self.names else Failure("list-full")
        store[key] = value

    def is_too_long(self, value, kind):
        cards = len(self.table.pack)
        rooms = {Kind.SEAT: self.table.players, Kind.CARD: cards}
        return kind.is_list and len(value) > rooms.get(kind.entry.kind, max(100, cards))

    def pay(self, step):
        amount = self.value(step.amount)
        sides = [(step.payer, -amount), (step.payee, amount)]
        for (store, key), change in [(self.place(at), by) for at, by in sides if at]:
            store[key] = fitting(store[key] + change, step.span)

    def deal(self, step):
        table = self.table
        count = self.value(step.count) if step.count else None
        source = table.zones[self.value(step.source)]
        target = None if step.seat else self.value(step.target)
        if count is None:
            count = len(source)
        elif count < 0:
            raise Failure("range", step.count.span)
        elif step.seat:
            count = fitting(count * table.players, step.count.span)
        if count > len(source):
            raise Failure("empty", step.span)
        dealer = table.variables[self.program.dealer, 0]
        for dealt in range(count):
            if step.seat:
                self.names[step.seat] = (dealer + 1 + dealt) % table.players
                target = self.value(step.target)
            table.move(source[-1], target, face_up=step.face_up)

    def swap_zones(self, first, second):
        if first != second:
            zones = self.table.zones
            for cards, target in ((zones[first].copy(), second), (zones[second].copy(), first)):
                for card in cards:
                    self.table.move(card, target)

    def chance_event(self):
        self.chance_events += 1
        return split(self.chance_key, self.chance_events - 1)

    def shuffle(self, expression):
        table, zone = self.table, self.value(expression)
        if not zone[0].ordered:
            raise Failure("unordered-zone", expression.span)
        cards, key = table.zones[zone], self.chance_event()
        faces = [table.pack[card] for card in cards]
        for draw, place in enumerate(range(len(faces) - 1, 0, -1)):
            other = below(split(key, draw), place + 1)
            faces[place], faces[other] = faces[other], faces[place]
        # Twins come out in pack order, from the bottom up.
        waiting = sorted(cards)
        for place, face in enumerate(faces):
            cards[place] = next(card for card in waiting if table.pack[card] == face)
            waiting.remove(cards[place])
        table.shuffled(cards)
        self.surprises += len(cards) > 1

    def say(self, text):
        if self.says:
            for part in text.parts:
                if not isinstance(part, str):
                    self.value(part)

    def check_invariants(self, move=None, given=()):
        """Those of the move that is written there, given its player and choices; or the others."""
        for each in self.program.invariants if self.checks_invariants else ():
            names = dict(zip(each.parameters, given, strict=False))
            if each.move == move and not self.evaluator.value(each.test, names):
                raise Failure("invariant")

    def count_step(self):
        if not self.steps_left:
            raise _Over("truncated")
        self.steps_left -= 1

    def section(self, name, body):
        try:
            self.run(body)
        except _Leave as leave:
            if leave.name != name:
                raise

    def loop(self, step):
        table, seen = self.table, []
        while bool(self.value(step.condition)) == step.expected:
            values = [value for (of, *_), value in table.variables.items() if not of.is_tally]
            zones = [cards.copy() for cards in table.zones.values()]
            cards = table.owners.copy(), table.face_up.copy()
            now = self.surprises, values, zones, cards, self.names.copy()
            if now in seen:
                raise _Over("endless")
            seen.append(now)
            self.count_step()
            self.run(step.body)

    def ask(self, ask):
        seats = self.value(ask.seats) if ask.seats else [self.names[ask.player]]
        for seat, move in [(seat, self.decide(ask, seat)) for seat in seats]:
            self.names[ask.player] = seat
            for choice in move.rule.choices:
                self.names[choice.local] = self.named(choice, move.chosen[choice.local])
            chosen = [self.names[choice.local] for choice in move.rule.choices]
            self.check_invariants(move.rule.span, [seat, *chosen])
            self.run(move.rule.effect)

    def decide(self, ask, seat):
        self.names[ask.player] = present(seat, ask.player)
        self.check_invariants()
        self.count_step()
        legal, story = legal_moves(self.evaluator, ask, self.names), self.story
        texts = [text_of(move, self.table) for move in legal]
        story.decisions.append(Decision(seat, texts, position(self.table)))
        story.made.append(below(split(self.seats_key, len(story.made)), len(legal)))
        self.surprises += 1
        return legal[story.made[-1]]

    def named(self, choice, chosen):
        match choice:
            case steps.GroupChoice():
                return sorted(chosen)
            case steps.BlindChoice(source=source):
                cards = self.value(source)
                if chosen > len(cards):
                    raise Failure("empty", source.span)
                return cards[-chosen]
        return chosen
