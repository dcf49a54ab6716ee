"""What is said to the companion, and what its replies must and must not hold."""

from pathlib import Path

from pydantic import Field, TypeAdapter, ValidationError

from heartkeep.contracts.api import Request
from heartkeep.contracts.base import Message
from heartkeep.problems import Misconfigured, describe
from heartkeep.text.yaml_files import BadYaml, read_yaml

SHIPPED = Path(__file__).with_name("scenarios.yaml")


class Step(Request):
    say: Message
    days_later: float = Field(default=0, ge=0, le=365)
    has: list[str] = []
    lacks: list[str] = []


def load_scenarios(path: Path) -> dict[str, list[Step]]:
    try:
        scenarios = TypeAdapter(dict[str, list[Step]]).validate_python(read_yaml(path.read_bytes()).content)
    except (OSError, BadYaml) as error:
        raise Misconfigured(f"{path}: {error}") from None
    except ValidationError as error:
        raise Misconfigured(f"{path}: {describe(error.errors())}") from None
    if not any(scenarios.values()):
        raise Misconfigured(f"{path}: there is no step to run")
    return scenarios
