"""Checks a whole definition, and spells its match out as steps."""

import re
from collections.abc import Iterable
from dataclasses import replace
from functools import partial

from rulerun.check.actions import deal_round, ordered_zone
from rulerun.check.blocks import Blocks
from rulerun.check.card_list import Column, read_columns, whole_number
from rulerun.check.claims import with_tests
from rulerun.check.deck import parts_of, read_deck, refuse_run_together
from rulerun.check.declarations import (
    declare_all,
    fixed,
    options_in_order,
    options_used,
    read_fixed,
)
from rulerun.check.effects import Effects
from rulerun.check.events import Events
from rulerun.check.expressions import call_builtin, read_value
from rulerun.check.fitting import mismatch
from rulerun.check.places import Places, with_places
from rulerun.check.properties import Properties
from rulerun.check.scenarios import Scenario, Scenarios
from rulerun.check.scope import Names, Scope
from rulerun.diagnostics import limits
from rulerun.diagnostics.errors import fault
from rulerun.diagnostics.observer import observer
from rulerun.diagnostics.phrases import listed, one_line, quoted, suggestion
from rulerun.diagnostics.report import Report
from rulerun.diagnostics.source import Source, Span
from rulerun.model.deck import Deck
from rulerun.model.program import Program, Win, walk
from rulerun.model.steps import (
    Assign,
    DealMark,
    DrawDealer,
    End,
    Gather,
    If,
    MoveRule,
    Pause,
    Pay,
    Repeat,
    Reset,
    Section,
    Shuffle,
    Step,
    Steps,
)
from rulerun.model.types import CARD, CARDS, NUMBER, NUMBERS, SEAT, TRUTH, ZONE, Type
from rulerun.model.values import (
    Builtin,
    Call,
    Literal,
    Local,
    Option,
    OptionValue,
    Value,
    Variable,
    VariableValue,
    Zone,
    broken,
)
from rulerun.syntax.document import Document
from rulerun.syntax.nodes import Mapping, Scalar, as_mapping
from rulerun.syntax.terms import parse

_REQUIRED = ("name", "players", "deck", "ranks", "deal", "phases", "win")


def check_game(
    document: Document, builtins: Iterable[Builtin], report: Report, with_scenarios: bool = False
) -> tuple[Program, tuple[Scenario, ...]]:
    """The typed program. It means nothing unless `report` stays free of errors."""
    return with_places(partial(_check, document, builtins, with_scenarios), report)


def _check(
    document: Document,
    builtins: Iterable[Builtin],
    with_scenarios: bool,
    report: Report,
    places: Places,
) -> tuple[Program, tuple[Scenario, ...]]:
    root = document.root
    given = {*root.pairs, *(("deck", "ranks") if "cards" in root else ())}
    missing = [quoted(key) for key in _REQUIRED if key not in given]
    if missing and not root.damaged:
        report.error(root.span, "missing-key", f"a game needs {listed(missing, 'and')}")
    columns = read_columns(root.mapping("cards"), report)
    names = Names(report, read_deck(root, columns, report), builtins, places)
    observer().game(root, names)
    try:
        game = _Game(root, columns, names)
        program = game.program(frozenset(document.libraries))
        if any(map(_names_several_cards, (m for ask in program.asks for m in ask.moves))):
            refuse_run_together(names.deck, report)
        reader = Scenarios(game.scope, game.blocks, program.flow if with_scenarios else ())
        program = with_tests(program, root, game.scope, with_scenarios)
        scenarios = reader.read(root.mapping("scenarios")) if with_scenarios else ()
    except RecursionError:
        message = "this is past the limit on how deeply rules may use rules"
        raise fault(root.span, "limit", message) from None
    names.doubts.settle()
    return replace(program, probes=tuple(reader.probes)), scenarios


def _names_several_cards(move: MoveRule) -> bool:
    kinds = [choice.local.type for choice in move.choices]
    return CARDS in kinds or kinds.count(CARD) > 1


class _Game:
    def __init__(self, root: Mapping, columns: list[Column], names: Names) -> None:
        self.root = root
        self.names = names
        self.scope = Scope(names)
        self.blocks = Blocks(root)
        names.has_teams = "teams" in root or root.damaged
        self.dealer = self.built_in("dealer", SEAT)
        self.deal_number = self.built_in("deal_number", NUMBER)
        properties, self.effects = Properties(columns, names), Effects(root, names)
        declare_all(root, names, self.blocks)
        properties.settle()

    def built_in(self, name: str, kind: Type) -> VariableValue:
        span = Span(self.root.span.source, self.root.span.start, self.root.span.start)
        variable = Variable(name, span, "", "everyone", kind, is_built_in=True)
        self.names.declare(name, span, lambda: variable)
        return VariableValue(kind, span, variable, None)

    def program(self, libraries: frozenset[Source]) -> Program:
        root, scope = self.root, self.scope
        declared = self.names.all()
        options = [each for each in declared if isinstance(each, Option)]
        self.place_deals(options)
        options_in_order(options, scope)
        variables = tuple(each for each in declared if isinstance(each, Variable))
        counts = self.player_counts()
        deals, opening = self.deals(options), self.deal()
        phases = self.blocks.phases(root.mapping("phases"), scope)
        events = Events(self.effects, self.effects.read(self.blocks), variables, scope)
        opening, phases = events.spelt_out(opening), events.spelt_out(phases)
        flow = self.match(deals, variables, (*opening, *phases))
        return Program(
            name=one_line(root.text("name")),
            span=root.span,
            about=root.text("about").strip(),
            rulings=tuple(one_line(each.text) for each in root.scalars("rulings")),
            player_counts=counts,
            default_players=self.default_players(counts),
            teams=read_fixed(root.scalar("teams"), scope),
            options=tuple(options),
            deck=self.deck(),
            zones=tuple(each for each in declared if isinstance(each, Zone)),
            variables=variables,
            dealer=self.dealer.variable,
            deal_number=self.deal_number.variable,
            deals=deals,
            fixes_dealer="first_dealer" in root.mapping("match"),
            may_end_sooner=any(isinstance(n, End) and n.name == "game" for n in walk(flow)),
            flow=flow,
            opening=opening,
            phases=phases,
            declarations=tuple(declared),
            libraries=libraries,
            win=self.win(),
        )

    def implied_option(self, options: list[Option]) -> Option | None:
        """The `deals` that a game gets from `match.deals`."""
        match = self.root.mapping("match")
        span = match.key("deals").span if "deals" in match else None
        return next((option for option in options if option.span == span), None)

    def place_deals(self, options: list[Option]) -> None:
        """The author cannot move an implied option, so it goes above any that uses it."""
        if deals := self.implied_option(options):
            users = (at for at, each in enumerate(options) if deals in options_used(each))
            options.insert(next(users, len(options)), options.pop(options.index(deals)))

    def deals(self, options: list[Option]) -> Value:
        if option := self.implied_option(options):
            return OptionValue(NUMBER, option.default.span, option)
        written = self.root.mapping("match").scalar("deals")
        return read_fixed(written, self.scope) or Literal(NUMBER, self.root.span, 1)

    def player_counts(self) -> tuple[int, ...]:
        counts: set[int] = set()
        for scalar in self.root.scalars("players"):
            found = re.fullmatch(r"([0-9]{1,30})(?: *(?:\.\.|-|–|to) *([0-9]{1,30}))?", scalar.text)
            least, most = (int(found[1]), int(found[2] or found[1])) if found else (0, 0)
            if most > limits.PLAYERS:
                message = f"this is past the limit of {limits.PLAYERS} players"
                self.scope.error(scalar.span, "limit", message)
            elif 0 < least <= most:
                counts.update(range(least, most + 1))
            elif not scalar.damaged:
                message = 'write the number of players as "4", "2..6" or "[2, 4]"'
                self.scope.error(scalar.span, "bad-value", message)
        return tuple(sorted(counts))

    def default_players(self, counts: tuple[int, ...]) -> int:
        written = self.root.scalar("default_players")
        if written is None or written.damaged or not counts:
            return min(counts, default=1)
        if written.text not in map(str, counts):
            message = f"the game is for {listed(map(str, counts))} players; choose one of those"
            self.scope.error(written.span, "bad-value", message)
            return counts[0]
        return int(written.text)

    def deck(self) -> Deck:
        card = Local("card", self.root.span, CARD)
        scope = self.scope.with_local(card)
        copies = tuple(read_fixed(part.scalar("copies"), scope) for part in parts_of(self.root))
        listed = (as_mapping(each).scalar("copies") for _, each in self.root.mapping("cards"))
        copies += tuple(self.copies(written, scope) for written in listed)
        without = read_fixed(self.root.mapping("deck").scalar("without"), scope, TRUTH)
        return replace(self.names.deck, copies=copies, without=without, card=card)

    def copies(self, written: Scalar | None, scope: Scope) -> Value | None:
        if written is None or not written.text:
            return None
        if (number := whole_number(written.text)) is not None:
            return Literal(NUMBER, written.span, number)
        known = [*self.names.spans, "players"]
        is_sum = re.fullmatch(r"[0-9 ()]+[+*][0-9 ()+*-]+", written.text)
        if is_sum or set(re.findall(r"\w+", written.text)) & {*known, *self.names.builtins}:
            return read_fixed(written, scope)
        advice = suggestion(
            written.text, known, 'write a whole number, or a sum such as "2 * players"'
        )
        if not written.damaged:
            message = f"{quoted(written.text)} is no number of copies{advice}"
            scope.error(written.span, "bad-value", message)
        return None

    def match(self, deals: Value, variables: tuple[Variable, ...], play: Steps) -> Steps:
        match, scope, span = self.root.mapping("match"), self.scope, deals.span
        if "until" in match and "deals" not in match and not match.damaged:
            message = 'every match needs a cap; add "deals" with the most that are played'
            scope.error(match.key("until").span, "missing-key", message)
        following = call_builtin("left", scope, span, self.dealer)
        if written := match.scalar("next_dealer"):
            following = read_value(written, scope, SEAT)
        started = call_builtin("!=", scope, span, self.deal_number, Literal(NUMBER, span, 0))
        own = [each for each in variables if not each.is_built_in]
        passing_on = Pause(span, implied=True), Assign(span, self.dealer, following, implied=True)
        each_deal: list[Step] = [
            If(span, started, passing_on, implied=True),
            Pay(span, Literal(NUMBER, span, 1), None, self.deal_number, implied=True),
            DealMark(span, over=False),
            Reset(span, tuple(each for each in own if each.per_deal)),
            Section(span, "deal", play),
            DealMark(span, over=True),
        ]
        if until := match.scalar("until"):
            over = read_value(until, scope, TRUTH)
            each_deal.append(
                If(until.span, over, (End(until.span, "game", implied=True),), implied=True)
            )
        return (
            DrawDealer(span, read_fixed(match.scalar("first_dealer"), scope, SEAT)),
            Reset(span, tuple(each for each in own if not each.per_deal)),
            Section(span, "game", (Repeat(span, deals, tuple(each_deal), implied=True),)),
        )

    def deal(self) -> Steps:
        deal, report = self.root.mapping("deal"), self.names.report
        written = deal.scalar("from")
        stock = read_value(written, self.scope, ZONE) if written else broken(deal.span)
        ordered_zone(stock, self.scope, "to deal from")
        before, scope = self.blocks.steps(deal.get("before"), self.scope)
        steps = [Gather(stock.span, stock, implied=True), *before, Shuffle(stock.span, stock)]
        to, cards = deal.scalar("to"), deal.scalar("cards")
        if to and cards:
            count, target = parse(cards, "expression", report), parse(to, "expression", report)
            if count and target:
                steps.append(deal_round(count, stock, target, False, scope))
        elif (to or cards) and not deal.damaged:
            scope.error(deal.span, "missing-key", '"to" and "cards" go together; give both')
        return (*steps, *self.blocks.steps(deal.get("after"), scope)[0])

    def win(self) -> Win:
        win = self.root.mapping("win")
        player = Local("player", win.span, SEAT)
        if "win" in self.root and not win.damaged and ("highest" in win) == ("lowest" in win):
            self.scope.error(win.span, "missing-key", '"win" takes one of "highest" and "lowest"')
        written = win.scalar("highest") or win.scalar("lowest")
        scope = self.scope.with_local(player)
        score = read_value(written, scope, NUMBER) if written else broken(win.span)
        bounds = None
        if written := win.scalar("bounds"):
            span = fixed(read_value(written, self.scope, NUMBERS), self.scope)
            if isinstance(span, Call) and span.builtin.name == "..":
                bounds = span.arguments[0], span.arguments[1]
            else:
                mismatch(span, 'a range such as "0..26"', self.scope)
        goal = read_value(written, scope, TRUTH) if (written := win.scalar("goal")) else None
        return Win(player, score, "highest" in win, bounds, goal)
