"""Writes a file so that it is at all times either the old one or the new one.

The new one is a draft beside it until it is whole. A file has one name for its draft, so those of
killed saves cannot pile up, and finding one takes no search. A draft in use is locked.
"""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from rulerun.diagnostics.errors import RecordError

if sys.platform != "win32":
    import fcntl


@contextmanager
def saving_to(path: str | os.PathLike[str]) -> Iterator[None]:
    """Turns a failure to write into a `RecordError` that names the file."""
    try:
        yield
    except (OSError, RuntimeError, ValueError) as error:
        reason = getattr(error, "strerror", None) or error
        raise RecordError(f"cannot save to {path}: {reason}") from None


@contextmanager
def naming(path: Path) -> Iterator[None]:
    """Has an `OSError` name this file. Otherwise it would name a draft, or nothing."""
    try:
        yield
    except OSError as error:
        raise OSError(error.errno, error.strerror or str(error), str(path)) from None


def write_output(path: Path, data: bytes) -> None:
    """For a file that a user names, which may be one that cannot be replaced, such as a pipe."""
    is_plain = not path.is_symlink() and (path.is_file() or not path.exists())
    with naming(path):
        if is_plain and os.access(path.parent, os.W_OK):
            replace_file(path, data)
        else:
            path.write_bytes(data)


def save_text(text: str, path: str | os.PathLike[str]) -> None:
    """It is on disk when this returns. Raises `RecordError` if it cannot be."""
    with saving_to(path):
        replace_file(Path(path), text.encode("utf-8", "replace"))


def replace_file(path: Path, data: bytes) -> None:
    target = path.resolve()
    if target.exists() and not target.is_file():
        raise OSError("it is not a file")
    draft = _draft_of(target)
    try:
        with _new_draft(draft) as file:
            with suppress(OSError):  # The old file, if there is one, says who else may read it.
                draft.chmod(target.stat().st_mode & 0o777 | 0o600)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
            if sys.platform == "win32":
                file.close()  # Windows renames no open file.
            draft.replace(target)
    except BaseException:
        remove_draft(target)
        raise
    _sync_folder(target.parent)


def make_folder(folder: Path, mode: int = 0o777) -> None:
    """Makes it and its parents, where they are missing, and puts their names on disk."""
    missing = [each for each in (folder, *folder.parents) if not each.exists()]
    folder.mkdir(mode, parents=True, exist_ok=True)
    for each in missing:
        _sync_folder(each.parent)


def remove_draft(path: Path) -> None:
    """Removes what a killed save of this file has left, if it can."""
    with suppress(OSError):
        _remove(_draft_of(path.resolve()), waits=False)


def _sync_folder(folder: Path) -> None:
    # Windows cannot open a folder, and some file systems cannot sync one.
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def _draft_of(target: Path) -> Path:
    # 60 characters are at most 240 bytes, and a name may have 255.
    return target.with_name(f".{target.name[:60]}.draft.tmp")


def _new_draft(draft: Path) -> BinaryIO:
    while True:
        try:
            file = draft.open("xb")
        except FileExistsError:
            _remove(draft, waits=True)
            continue
        if _lock(file, draft, waits=True):
            return file
        file.close()


def _remove(draft: Path, waits: bool) -> None:
    with suppress(FileNotFoundError):
        # Windows removes no open file, which is as good as a lock.
        if sys.platform == "win32" or draft.is_symlink():
            draft.unlink()
            return
        with draft.open("r+b") as file:
            if _lock(file, draft, waits):
                draft.unlink()


def _lock(file: BinaryIO, draft: Path, waits: bool) -> bool:
    """Locks an open draft until it is closed. False if another save has it, or has removed it."""
    try:
        if sys.platform != "win32":
            fcntl.flock(file, fcntl.LOCK_EX if waits else fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    except OSError:
        return True  # This file system has no locks.
    try:
        return os.path.samestat(os.fstat(file.fileno()), draft.stat())
    except FileNotFoundError:
        return False
