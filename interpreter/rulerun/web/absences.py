"""What the players who are at a table may do about one who is not.

A bot or an invitation takes nothing from a seat's owner that coming back does not restore.
"""

from dataclasses import replace

from rulerun.web.requests import Refused
from rulerun.web.seating import Invitation, Seating, checked_name
from rulerun.web.table import Table
from rulerun.web.tokens import key_of, new_token


def _check_away(table: Table, seat: int) -> None:
    if seat not in table.seating.people:
        raise Refused(f"Seat {seat} is not a person's.")
    if seat in table.present:
        raise Refused(f"{table.seating.names[seat]} is here.")


async def set_stand_in(table: Table, asker: int, seat: int, is_standing_in: bool) -> None:
    """A bot may be asked to play one's own seat, or that of someone who is away."""

    def change(seating: Seating) -> Seating:
        if seat != asker:
            _check_away(table, seat)
        return seating.with_stand_in(seat, is_standing_in)

    await table.reseat(change)


async def invite(table: Table, seat: int, name: str) -> str:
    """Gives the token that takes over the seat."""
    token, invitation = new_token(table.seating.id), Invitation(seat, checked_name(name))

    def change(seating: Seating) -> Seating:
        _check_away(table, seat)
        return seating.inviting(key_of(token), invitation)

    await table.reseat(change)
    return token


async def end_game(table: Table, asker: int, at: str) -> None:
    def change(seating: Seating) -> Seating:
        table.check_round(at)
        if table.presenter.is_over:
            raise Refused("This game is over.")
        others = set(seating.people) - {asker}
        if others and others <= table.present - set(seating.stand_ins):
            raise Refused("Everyone is here and playing. To leave, let a bot play for you.")
        return replace(seating, ended_by=seating.names[asker])

    await table.reseat(change)
