import asyncio

from typer.testing import CliRunner

from heartkeep_cli.main import app


async def heartkeep(*arguments, typed=None, **variables):
    environment = {f"HEARTKEEP_{name.upper()}": str(value) for name, value in variables.items()}
    arguments = [str(argument) for argument in arguments]
    return await asyncio.to_thread(CliRunner().invoke, app, arguments, typed, environment, catch_exceptions=False)
