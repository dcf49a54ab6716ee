import asyncio
from pathlib import Path
from typing import Annotated

import typer

from heartkeep.contracts.vocabulary import BUILTIN
from heartkeep.problems import Misconfigured
from heartkeep.runtime.settings import load_settings
from heartkeep.text.terminal import printable, printable_json
from heartkeep_cli.evaluation.scenarios import SHIPPED, load_scenarios
from heartkeep_cli.options import REFUSED, at_home, fail


def evaluate(
    model: Annotated[str | None, typer.Option(help="A litellm model, or builtin. Default: HEARTKEEP_MODEL.")] = None,
    judge: Annotated[str | None, typer.Option(help="A litellm model that scores each reply on a rubric.")] = None,
    scenarios: Annotated[Path | None, typer.Option(help="A YAML file in place of the shipped scenarios.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print every turn and verdict as JSON.")] = False,
) -> None:
    """Run scenarios against a model and report how well its replies keep to the policy. Your data is not touched."""
    from heartkeep_cli.evaluation.running import run_scenarios

    try:
        settings = load_settings(model=model)
        settings.model = None if settings.model == BUILTIN else settings.model
        report = asyncio.run(run_scenarios(settings, load_scenarios(at_home(scenarios) or SHIPPED), judge))
    except Misconfigured as error:
        fail(str(error))
    typer.echo(printable_json(report.model_dump_json(indent=1)) if as_json else printable(report.describe()))
    if any(kept < applied for kept, applied in report.adherence.values()):
        raise typer.Exit(REFUSED)
