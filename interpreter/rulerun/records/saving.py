"""Writes a file so that it is at all times either the old one or the new one."""

import os
from pathlib import Path

from rulerun.diagnostics.errors import RecordError


def save_text(text: str, path: str | os.PathLike[str]) -> None:
    """It is on disk when this returns. Raises `RecordError` if it cannot be."""
    try:
        target = Path(path).resolve()
        if target.exists() and not target.is_file():
            raise RecordError(f"cannot save to {path}: it is not a file")
        draft = target.with_name(f".{target.name[:100]}.{os.urandom(4).hex()}.tmp")
        try:
            with draft.open("xb") as file:
                file.write(text.encode("utf-8", "replace"))
                file.flush()
                os.fsync(file.fileno())
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except (OSError, RuntimeError, ValueError) as error:
        raise RecordError(f"cannot save to {path}: {getattr(error, 'strerror', error)}") from None
