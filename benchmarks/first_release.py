"""Release 0.1, for the benchmarks that compare with it. It comes from the git history."""

import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

COMMIT = "b60f173"


@contextmanager
def installed() -> Iterator[Path]:
    """A temporary folder. Python that is started there imports that release."""
    with TemporaryDirectory() as folder:
        source = f"git+{Path(__file__).resolve().parents[1].as_uri()}@{COMMIT}"
        install = ["pip", "install", "-q", "--no-deps", "--target", folder, source]
        subprocess.run([sys.executable, "-m", *install], check=True)
        yield Path(folder)
