"""`heartkeep doctor`."""

import asyncio

import typer

from heartkeep.problems import Misconfigured, Problem
from heartkeep.runtime.settings import Settings, load_settings
from heartkeep.text.terminal import printable_line
from heartkeep_cli.options import REFUSED, DataDir


def doctor(data_dir: DataDir = None) -> None:
    """Check the settings, stores, encoder and LLM, and say how to mend what is wrong."""
    try:
        healthy = asyncio.run(_examine(load_settings(data_dir=data_dir)))
    except Misconfigured as error:
        healthy = _report(False, "settings", f"{error}. Correct it in the environment or in .env.")
    if not healthy:
        raise typer.Exit(REFUSED)


async def _examine(settings: Settings) -> bool:
    from heartkeep_cli.checkups import CHECKUPS

    healthy = True
    for name, check in CHECKUPS.items():
        try:
            _report(True, name, await check(settings))
        except (Misconfigured, Problem) as fault:
            healthy = _report(False, name, str(fault))
    return healthy


def _report(passed: bool, name: str, finding: str) -> bool:
    mark = typer.style("ok  ", fg="green") if passed else typer.style("FAIL", fg="red", bold=True)
    typer.echo(f"{mark} {name:11} {printable_line(finding)}")
    return passed
