"""The `heartkeep` command."""

from typing import Annotated

import typer

from heartkeep import __version__
from heartkeep_cli.chat import chat
from heartkeep_cli.doctor import doctor
from heartkeep_cli.evaluation.command import evaluate
from heartkeep_cli.options import DataDir
from heartkeep_cli.reindex import reindex
from heartkeep_cli.tail import tail
from heartkeep_cli.transfer import erase, export, import_files

app = typer.Typer(
    help="The self-hosted backend of an emotional-support companion.",
    epilog="Exit codes: 0 done, 1 refused or failed, 2 wrong usage, 3 Heartkeep cannot be reached.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)


def _print_version(asked: bool) -> None:
    if asked:
        typer.echo(f"heartkeep {__version__}")
        raise typer.Exit


@app.callback()
def _options(
    _: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Print the version.")
    ] = False,
) -> None:
    pass


@app.command()
def serve(
    host: Annotated[str | None, typer.Option(help="Default: 127.0.0.1. Any other needs HEARTKEEP_API_KEY.")] = None,
    port: Annotated[int | None, typer.Option(help="Default: HEARTKEEP_PORT, or 8080.")] = None,
    data_dir: DataDir = None,
    model: Annotated[
        str | None, typer.Option(help="A litellm model, or local to fetch and run one here. Default: HEARTKEEP_MODEL.")
    ] = None,
) -> None:
    """Run everything in one process, on embedded stores unless the settings name others."""
    # Here, so that the other commands start without loading the services.
    from heartkeep.runtime.web import run
    from heartkeep_cli.one_process import serve_everything

    run("serve", serve_everything, host=host, port=port, data_dir=data_dir, model=model)


app.command()(chat)
app.command("import")(import_files)
app.command()(export)
app.command()(erase)
app.command()(tail)
app.command()(reindex)
app.command()(doctor)
app.command()(evaluate)


def main() -> None:
    app(prog_name="heartkeep")
