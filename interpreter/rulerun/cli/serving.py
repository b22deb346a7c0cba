"""The two servers: `serve` and `lsp`."""

import os
from pathlib import Path

import click

from rulerun.cli.options import settings
from rulerun.diagnostics.phrases import inert


def _usual_folder() -> Path:
    state = os.environ.get("XDG_STATE_HOME") or os.environ.get("LOCALAPPDATA")
    return (Path(state) if state else Path.home() / ".local" / "state") / "rulerun" / "tables"


@click.command()
@click.argument("game", required=False)
@click.option("--host", default="127.0.0.1", metavar="H", help="0.0.0.0 lets in a home network.")
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=8052,
    metavar="P",
    help="The port (default 8052), or 0 for any free one.",
)
@click.option("--public-url", metavar="URL", help="The address of a proxy or tunnel in front.")
@click.option(
    "--tables",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="FOLDER",
    help="Where tables are saved.",
)
@click.option("-p", "--players", type=int, metavar="N", help="How many the lobby starts with.")
@click.option(
    "-o", "--option", "options", multiple=True, metavar="KEY=VALUE", help="Likewise, an option."
)
@click.option("--seed", type=int, metavar="N", help="Deals every table alike, for playtests.")
def serve(
    game: str | None,
    host: str,
    port: int,
    public_url: str | None,
    tables: Path | None,
    players: int | None,
    options: tuple[str, ...],
    seed: int | None,
) -> None:
    """Opens a card table in the browser, for the shipped games and GAME."""
    import logging

    from rulerun.engine.definition import read_definition
    from rulerun.syntax.sources import locate
    from rulerun.web.addresses import addresses, is_loopback, public_origin
    from rulerun.web.catalogue import Catalogue
    from rulerun.web.dealing import Presets
    from rulerun.web.server import listen, server
    from rulerun.web.store import Store
    from rulerun.web.tables import Tables

    if game is None and (players is not None or options):
        raise click.UsageError("--players and --option need a GAME")
    public = None if public_url is None else public_origin(public_url)
    path, presets = locate(game) if game else None, Presets(players, settings(options), seed)
    if path and not os.path.isfile(path):  # noqa: PTH113 (never raises)
        read_definition(path)  # It says why not. A file with mistakes is served, to show them.
    catalogue = Catalogue(path)
    for finding in catalogue.draft.findings:
        click.echo(inert(finding["text"]), err=True)
    if (
        catalogue.first
        and (players is not None or options)
        and (catalogue.draft.definition or not catalogue.own)
    ):
        catalogue.rules(catalogue.first, players, presets.options)
    store = Store(tables or _usual_folder())
    with listen(host, port) as listener:
        own = addresses(host, listener.getsockname()[1])
        lobby = f"{public}/" if public else own[0]
        click.echo("\n".join(own))
        click.echo(f"The host's link, with every table: {lobby}#host={store.host_key.secret}")
        first = "Point the proxy at that, and open the host's link" if public else "Open that"
        notes = [f"{first} in a browser; Ctrl-C stops. Tables are saved in {store.folder}."]
        if not (public or is_loopback(host)):
            notes.append("Anyone who can reach this port can start a table.")
        if seed is not None:
            notes.append("Whoever knows the seed knows the cards.")
        click.echo(inert("\n".join(notes)), err=True)
        logging.basicConfig(format="error: %(message)s", level=logging.ERROR)
        server(Tables(catalogue, store, presets), host, public).run([listener])


@click.command()
@click.option("--stdio", is_flag=True, hidden=True, expose_value=False)
def lsp() -> None:
    """Runs a language server for editors, on standard input and output."""
    from rulerun.editor.server import serve_editor

    serve_editor()


COMMANDS = (serve, lsp)
