"""Notices when an author saves."""

import asyncio
import os
from collections.abc import Callable, Iterable
from pathlib import Path

from watchfiles import awatch

from rulerun.web.catalogue import Catalogue
from rulerun.web.explanations import explained

_LOOK_ANYWAY = 1.0
"""In seconds. A save may fall between two watches, and a network's disks report none."""


def _folders(files: Iterable[Path]) -> set[Path]:
    """Folders are watched, since editors replace files. For a missing one, its parent stands in."""
    paths = {Path(way(file)) for file in files for way in (os.path.abspath, os.path.realpath)}
    return {next(filter(os.path.isdir, path.parents)) for path in paths}


async def watch(catalogue: Catalogue, on_news: Callable[[], None]) -> None:
    """Until it is cancelled."""
    while catalogue.own:
        try:
            await _watch_folders(catalogue, on_news)
        except Exception as error:
            explained(error)
            await asyncio.sleep(_LOOK_ANYWAY)


async def _watch_folders(catalogue: Catalogue, on_news: Callable[[], None]) -> None:
    """Until other folders need watching."""
    folders = _folders(catalogue.watched)
    async for _ in awatch(
        *folders,
        watch_filter=None,
        recursive=False,
        ignore_permission_denied=True,
        rust_timeout=int(1000 * _LOOK_ANYWAY),
        yield_on_timeout=True,
    ):
        if await asyncio.to_thread(catalogue.look_again):
            on_news()
        if _folders(catalogue.watched) != folders:
            return
