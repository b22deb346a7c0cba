"""A report, as programs use it. It imports without the extra."""

from dataclasses import asdict, dataclass
from typing import Any

from rulerun.balance.results import Results


@dataclass(frozen=True)
class Report(Results):
    """The same games, seed, bots and numbers of games always give the same report."""

    def json(self) -> dict[str, Any]:
        return asdict(self)

    def html(self) -> str:
        """One page, which needs no other file and has no script."""
        from rulerun.balance.page import page

        return page(self)
