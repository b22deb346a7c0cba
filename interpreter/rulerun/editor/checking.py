"""Keeps each open definition's findings up to date, as it and the files that it draws on change."""

import asyncio
import gc
from collections.abc import Callable
from pathlib import Path

from lsprotocol import types

from rulerun.diagnostics.observer import observed_by
from rulerun.editor.analysis import Analysis, Reading, analysed
from rulerun.editor.documents import Documents
from rulerun.editor.findings import diagnostic, shown
from rulerun.syntax.sources import game_beside

_DELAY = 0.005
"""In seconds. What has come in meanwhile, such as more keys or a completion, goes first."""

Published = dict[str, list[types.Diagnostic]]
"""By the URI of the file in which they lie."""


class Checking:
    def __init__(
        self, documents: Documents, publish: Callable[[str, list[types.Diagnostic]], None]
    ) -> None:
        self._documents, self._publish = documents, publish
        self._analyses: dict[Path, Analysis] = {}
        self._published: dict[Path, Published] = {}
        self._waiting: list[Path] = []
        """Games whose analysis is out of date, the most urgent first."""
        self._timer: asyncio.TimerHandle | None = None

    def _game_of(self, path: Path) -> Path:
        with observed_by(Reading(self._documents.texts)):
            return game_beside(path)

    def changed(self, path: Path) -> None:
        games = {self._game_of(each) for each in self._documents.ours}
        for game in self._published.keys() - games:
            self._analyses.pop(game, None)
            self._replace(game, {})
            del self._published[game]
        drawing = [game for game, each in self._analyses.items() if path in each.files]
        waiting = dict.fromkeys([self._game_of(path), *self._waiting, *drawing])
        self._waiting = [game for game in waiting if game in games]
        self._schedule()

    def _schedule(self) -> None:
        if self._timer:
            self._timer.cancel()
        if self._waiting:
            self._timer = asyncio.get_running_loop().call_later(_DELAY, self._check_next)

    def _check_next(self) -> None:
        try:
            if self._waiting:
                self._check(self._waiting[0])
                gc.collect()
        finally:
            self._schedule()

    def checked(self, path: Path) -> Analysis:
        """Of the game that this open file is, or holds scenarios for."""
        if (game := self._game_of(path)) in self._waiting or game not in self._analyses:
            self._check(game)
        return self._analyses[game]

    def understood(self, path: Path) -> Analysis:
        """The same, unless a mistake in the YAML stopped that short."""
        analysis = self.checked(path)
        is_whole = analysis.root and all(each.code != "yaml" for each in analysis.findings)
        return analysis if is_whole else analysed(path, self._documents.texts)

    def _check(self, game: Path) -> None:
        self._waiting = [each for each in self._waiting if each != game]
        documents = self._documents
        analysis = self._analyses[game] = Analysis(documents.texts)
        analysis.check(game)
        with observed_by(Reading(documents.texts)):
            findings = list(shown(analysis.findings, game))
        own = (documents.open[path] for path in documents.ours if self._game_of(path) == game)
        found: Published = {document.uri: [] for document in own}
        homes = {source: documents.holding(source) for source in {f.span.source for f in findings}}
        for finding in findings:
            if home := homes[finding.span.source]:
                found.setdefault(home.uri, []).append(diagnostic(finding, home))
        self._replace(game, found)

    def _replace(self, game: Path, found: Published) -> None:
        """A file's findings are those of every open game that reads it, each told once."""
        before, self._published[game] = self._published.get(game, {}), found
        for uri in found.keys() | before.keys():
            every = (each for own in self._published.values() for each in own.get(uri, ()))
            self._publish(uri, list({(repr(e.range), e.code): e for e in every}.values()))
