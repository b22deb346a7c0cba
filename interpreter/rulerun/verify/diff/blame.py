"""Finds which changes cause a difference, by making some of them and playing the game again."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

from rulerun.diagnostics.errors import DefinitionError
from rulerun.diagnostics.report import Report
from rulerun.diagnostics.source import Span
from rulerun.syntax.nodes import Scalar
from rulerun.syntax.reader import Budget, read_tree
from rulerun.syntax.sources import is_shipped
from rulerun.verify.diff.changes import Change, Changes
from rulerun.verify.diff.renames import own_names, renames, words
from rulerun.verify.diff.sides import Side

Made = frozenset[Change]


class Blame:
    def __init__(self, old: Side, new: Side) -> None:
        self.old, self.new = old, new
        self.renames = old.aliases = renames(old, new)
        self._changes = Changes(old.document.root, new.document.root, self.renames)
        self.changes = self._changes.all
        self.keeps_bounds = False
        """Scores in between may pass both the old bounds and the new, and that is no difference."""
        self._between: dict[tuple[Made, bool], Side | None] = {}

    @property
    def tried(self) -> int:
        """How many definitions have been built."""
        return len(self._between)

    def between(self, made: Made) -> Side | None:
        """The old definition with these changes made, if that checks."""
        if len(made) in (0, len(self.changes)):
            return self.new if made else self.old
        if (made, self.keeps_bounds) not in self._between:
            tree = self._changes.tree(made)
            if not self.keeps_bounds and "win" in tree:
                win = tree.mapping("win")
                pairs = {key: pair for key, pair in win.pairs.items() if key != "bounds"}
                tree.put(tree.key("win"), replace(win, pairs=pairs))
            try:
                side = self.new.rewritten(tree, self.new.scenarios)
            except DefinitionError:
                side = None
            self._between[made, self.keeps_bounds] = side
        return self._between[made, self.keeps_bounds]

    def causes(self, made: Made, is_gone: Callable[[Side], bool]) -> Made:
        """As few more changes as will end a difference from the new definition.

        Making them all ends it, so this leaves out whatever it can, in ever smaller parts.
        """
        needed = [each for each in self.changes if each not in made]
        size = len(needed)
        while len(needed) > 1:
            size, before = max(1, size // 2), len(needed)
            for part in [needed[at : at + size] for at in range(0, len(needed), size)]:
                rest = [each for each in needed if each not in part]
                side = self.between(made.union(rest)) if rest else None
                if side and is_gone(side):
                    needed = rest
            if size == 1 and len(needed) == before:
                break
        return frozenset(needed)

    def places(self, made: Made, causes: Made) -> list[tuple[Span, Made]]:
        """The lines to name, each with the causes that it stands for.

        A change that only declares what another uses is seldom one.
        """
        causing = [each for each in self.changes if each in causes]
        free = [each for each in causing if self.between((made | causes) - {each})]
        declaring = [c for c in causing if c not in free and c.path[0] in ("rules", "tables")]
        known = {word for each in causing for old in each.old for word in words(old.text)}
        known = known.union("(),", *own_names(self.new.definition.program).values())

        def novel(changes: Sequence[Change]) -> list[Span]:
            """Where these have a word that the old text of the causes has not."""
            found = []
            for each in changes:
                is_edit = len(each.new) == 1
                for new in each.new if is_edit else each.new[1:]:
                    if set(words(new.text)) - known:
                        found.append(each.place if is_edit else new.span)
            return found

        written = {word for each in causing for new in each.new for word in words(new.text)}
        places = []
        for each in free:
            if each.new:
                is_rewritten = any(other.old for other in causing)
                found = novel([each, *declaring]) if is_rewritten else []
                places.append(((found or [each.place])[0], frozenset([each])))
            elif not _has_moved(each.old, written):
                places.append((self.place_of(each), frozenset([each])))
        if not places:
            spans = novel(causing) or [each.place for each in causing if each.new]
            spans += [*map(self.place_of, causing), self.new.definition.source.beginning]
            places = [(spans[0], causes)]
        return [(self.at_home(span), own) for span, own in places]

    def place_of(self, change: Change) -> Span:
        """What a variant removes is still in its parent, so the place is under `remove`."""
        document = self.new.document
        sources = [document.source, *sorted(document.inherited, key=lambda source: source.name)]
        texts = {source.text for source in (*sources, *document.libraries)}
        if change.new or not change.old or change.old[0].span.source.text not in texts:
            return change.place
        removals = [
            each
            for source in sources
            for each in read_tree(source, Report(), Budget()).scalars("remove")
        ]
        likeness = {each: len(set(each.text.split(".")) & set(change.path)) for each in removals}
        best = max(removals, key=likeness.__getitem__, default=None)
        return best.span if best and likeness[best] else change.place

    def at_home(self, span: Span) -> Span:
        """A shipped file is not the author's to change."""
        document = self.new.document
        if is_shipped(Path(span.source.name)) and not is_shipped(Path(document.source.name)):
            return document.extends or document.source.beginning
        return span


def _has_moved(old: Sequence[Scalar], written: set[str]) -> bool:
    gone = [word for each in old for word in words(each.text)]
    return sum(word in written for word in gone) >= 0.7 * len(gone)
