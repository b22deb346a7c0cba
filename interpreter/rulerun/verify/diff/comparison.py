"""`rulerun diff` for one pair of definitions.

Once a difference has been blamed, its change is made to the old definition, and the search begins
again. So a change that shows in every game hides none that shows in few.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from rulerun.diagnostics.errors import DefinitionError
from rulerun.diagnostics.phrases import counted, one_line, quoted
from rulerun.diagnostics.source import Span
from rulerun.syntax.sources import is_shipped
from rulerun.verify.diff.blame import Blame, Made
from rulerun.verify.diff.changes import Change
from rulerun.verify.diff.examples import Example, example, setting_example
from rulerun.verify.diff.lockstep import KINDS, Kind, Parting, play
from rulerun.verify.diff.openings import openings, with_openings
from rulerun.verify.diff.renames import words
from rulerun.verify.diff.runs import Script
from rulerun.verify.diff.search import GLANCE, Budget, Search
from rulerun.verify.diff.settings import Mismatch, mismatches
from rulerun.verify.diff.sides import Setting, Side
from rulerun.verify.diff.skilled import SkilledPlay

_ROUNDS, _DEFINITIONS = 8, 150
"""The most searches, and definitions built in blaming. What is left then is not compared."""


@dataclass(frozen=True)
class Difference:
    kind: Kind
    message: str
    span: Span
    """In the new definition."""
    example: Example | None = None


@dataclass(frozen=True)
class Uncompared:
    message: str
    span: Span


@dataclass
class Comparison:
    differences: list[Difference] = field(default_factory=list)
    uncompared: list[Uncompared] = field(default_factory=list)
    renames: dict[str, str] = field(default_factory=dict)
    games: int = 0
    stepped: int = 0
    """Of the games, those that were compared move by move. The rest were by how they ended."""
    settings: set[Setting] = field(default_factory=set)

    @property
    def is_same(self) -> bool:
        return all(each.kind == "wording" for each in self.differences)


def compare(
    old: Side,
    new: Side,
    budget: Budget = Budget(),  # noqa: B008 (frozen)
    seed: int = 0,
    tell: Callable[[str], None] = lambda _: None,
    trained: bool = False,
) -> Comparison:
    """`tell` hears how far it has got. With `trained`, games of the trained bot are tried too."""
    return _Comparer(old, new, seed, trained).run(budget, tell)


class _Comparer:
    def __init__(self, old: Side, new: Side, seed: int, trained: bool) -> None:
        self._skilled = [SkilledPlay(side, seed) for side in (new, old) if trained]
        self._taken = {name.text for name, _ in new.scenarios}
        self.new, self.old = with_openings(new, old)
        self.blame, self.seed = Blame(self.old, self.new), seed
        self.found = Comparison(renames=self.blame.renames)
        self._blamed: set[Change] = set()

    def run(self, budget: Budget, tell: Callable[[str], None]) -> Comparison:
        blame, found = self.blame, self.found
        for mismatch in mismatches(self.new, self.old):
            self._settings(mismatch)
        made: Made = frozenset()
        searches: list[Search] = []
        while len(searches) < _ROUNDS and blame.tried < _DEFINITIONS:
            pending = [each for each in blame.changes if each not in made and not each.is_inert]
            base = blame.between(made)
            if base is None or (made and not pending):
                break
            leads = [p.script for search in searches[-1:] for p in search.partings.values()]
            searches.append(search := self._search(base, pending, leads, budget, tell))
            causes = [self._explain(each, made, base) for each in _worth_telling(search)]
            if not (search.differs and any(causes)):
                break
            together = made.union(*causes)
            made = together if blame.between(together) else made | max(causes, key=len)
        unblamed = [each for each in blame.changes if each not in self._blamed]
        for change in unblamed:
            place = blame.at_home(blame.place_of(change))
            if change.is_wording and not self._is_told("wording", place):
                found.differences.append(Difference("wording", _reworded(change), place))
        acting = [c for c in unblamed if not (c.is_inert or self._is_mere_declaration(c))]
        self._list_uncompared(acting, searches)
        found.differences.sort(key=_order)
        return found

    def _search(
        self,
        base: Side,
        pending: list[Change],
        leads: list[Script],
        budget: Budget,
        tell: Callable[[str], None],
    ) -> Search:
        changed = (
            [text for each in pending if each.new for text in each.texts],
            [text for each in pending if not each.new for text in each.texts],
        )
        search = Search(self.new, base, budget if pending else GLANCE, self.seed, changed)

        def progress(share: float) -> None:
            games = self.found.games + search.played + search.stepped
            tell(f"{counted(games, 'game')} compared, and {share:.0%} of this search done")

        search.follow(leads)
        if not search.differs:
            search.run(_hints(pending), openings(self.new, base) if pending else (), progress)
        for skilled, texts in zip(self._skilled, changed, strict=False):
            if pending and not search.differs:
                search.try_out(skilled.games(texts, budget, tell))
        if search.differs:
            search.shorten()
        self.found.games += search.played + search.stepped
        self.found.stepped += search.stepped
        self.found.settings |= search.settings
        return search

    def _is_told(self, kind: Kind, span: Span) -> bool:
        told = ((each.kind, each.span.source, each.span.line) for each in self.found.differences)
        return (kind, span.source, span.line) in told

    def _name(self, kind: Kind, span: Span) -> str:
        """For a scenario. It is none that the definition has, or that another example has."""
        name = stem = f"{kind} after the change at line {span.line}"
        for number in range(2, len(self._taken) + 3):
            if name not in self._taken:
                break
            name = f"{stem}, case {number}"
        self._taken.add(name)
        return name

    def _settings(self, mismatch: Mismatch) -> None:
        def is_gone(side: Side) -> bool:
            return all(each.topic != mismatch.topic for each in mismatches(self.new, side))

        causes = self.blame.causes(frozenset(), is_gone)
        # Removing an option takes its uses with it, and those are not the setting.
        declared = [c for c in self.blame.changes if c in causes and c.path[0] == "options"]
        place = self.blame.places(frozenset(), causes)[0][0]
        if declared and mismatch.topic.startswith("option"):
            place = self.blame.at_home(self.blame.place_of(declared[0]))
        self._blamed.update(declared or causes)
        shown = setting_example(self.new, self.old, mismatch, self._name("settings", place))
        self.found.differences.append(Difference("settings", mismatch.message, place, shown))

    def _explain(self, parting: Parting, made: Made, base: Side) -> Made:
        script, kind = parting.script, parting.kind
        others = play(self.new, base, script).partings.keys() - {kind}

        def is_gone(side: Side) -> bool:
            try:
                game = play(self.new, side, script)
            except DefinitionError:
                return False
            excused = others if kind == "wording" else others | {"wording"}
            return game.script == script and game.partings.keys() <= excused

        self.blame.keeps_bounds |= "out-of-bounds" in parting.faults
        causes = self.blame.causes(made, is_gone)
        if kind == "wording" and all(each.is_wording for each in causes):
            return causes
        self._blamed |= causes
        places = self.blame.places(made, causes)
        for place, own in places:
            ways = [(parting, base)]
            # Of several lines, each is told by what it alone does, if that tells the two apart.
            rest = (
                len(places) > 1 and kind != "wording" and self.blame.between((made | causes) - own)
            )
            if rest:
                with suppress(DefinitionError):
                    alone = play(self.new, rest, script).partings.get(kind)
                    ways = [(alone, rest), *ways] if alone else ways
            if not self._is_told(kind, place):
                self.found.differences.append(self._difference(kind, ways, place))
        return causes

    def _difference(self, kind: Kind, ways: list[tuple[Parting, Side]], place: Span) -> Difference:
        name, shown = self._name(kind, place), None
        for parting, other in ways:
            if (
                kind == "wording"
                or (shown := example(self.new, other, parting, name, self.old)).tells
            ):
                break
        return Difference(kind, f"with {parting.script.setting}, {parting.message}", place, shown)

    def _list_uncompared(self, changes: list[Change], searches: list[Search]) -> None:
        is_whole = bool(searches) and searches[-1].stepped > 0 and not searches[-1].differs

        def has_run(side: int, text: Span) -> bool:
            return any(search.reach[side].has_run(text) for search in searches)

        found: dict[object, Uncompared] = {}
        for change in changes:
            place = self.blame.place_of(change)
            if not is_whole:
                missed, message = [place], "the two differ too much for this to be compared"
            elif change.new:
                missed = [text for text in change.texts if not has_run(0, text)]
                message = "no game reached this change"
            else:
                missed = [] if all(has_run(1, text) for text in change.texts) else [place]
                message = "no game reached all that was removed here"
            for span in map(self.blame.at_home, missed):
                found.setdefault((span.source.name, span.line), Uncompared(message, span))
        self.found.uncompared = sorted(
            found.values(), key=lambda each: (each.span.source.name, each.span.line)
        )

    def _is_mere_declaration(self, change: Change) -> bool:
        """A rule that is gone, or that came with a shipped library. Each use is its own change."""
        if len(change.path) != 2 or change.path[0] not in ("rules", "tables"):
            return False
        return not change.new or (
            not change.old
            and is_shipped(Path(change.place.source.name))
            and change.place.source in self.new.document.libraries
        )


def _worth_telling(search: Search) -> list[Parting]:
    """Where play differs, what is said differs too."""
    kinds = [kind for kind in KINDS if kind != "wording" or not search.differs]
    return [search.partings[kind] for kind in kinds if kind in search.partings]


def _order(difference: Difference) -> tuple[object, ...]:
    span = difference.span
    return difference.kind == "wording", span.source.name, span.line, KINDS.index(difference.kind)


def _hints(changes: list[Change]) -> Iterator[tuple[str, int]]:
    """A name beside a number may be an option, and then values near that number are worth a try."""
    for change in changes:
        for scalar in (*change.new, *change.old):
            text = words(scalar.text)
            for first, sign, second in zip(text, text[1:], text[2:], strict=False):
                for name, number in ((first, second), (second, first)):
                    if sign[0] in "<>=!" and number.isdecimal() and len(number) < 18:
                        yield from ((name, int(number) + step) for step in (0, 1, -1))


def _reworded(change: Change) -> str:
    if change.is_prose:
        verb = "has changed" if change.old and change.new else "is new" if change.new else "is gone"
        if change.path[0] == "rulings":
            return f"a ruling {verb}"
        return f"{quoted(change.path[-1])} {verb}"
    now, was = (quoted(one_line(each[0].text)) if each else "" for each in (change.new, change.old))
    if change.old == change.new:
        return f"{now} has moved"
    return f"this was {was}" if now and was else f"{now} is new" if now else f"{was} is gone"
