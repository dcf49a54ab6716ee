"""Crisis lines and emergency numbers by country."""

from pathlib import Path
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, StringConstraints, ValidationError

from heartkeep.contracts.risk import Resource
from heartkeep.contracts.users import Country
from heartkeep.problems import Misconfigured, describe
from heartkeep.text.yaml_files import BadYaml, read_yaml

SHIPPED = Path(__file__).with_name("lines.yaml")
ALIASES = {"UK": "GB"}

Filled = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)]


class _Section(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class Line(_Section):
    name: Filled
    contact: Filled
    text: bool = False
    """It takes text messages as well as calls."""


class Region(_Section):
    lines: list[Line] = Field(min_length=1)
    emergency: Filled


class Lines(_Section):
    version: Literal[1] = 1
    elsewhere: list[Line] = Field([Line(name="Find A Helpline", contact="findahelpline.com")], min_length=1)
    countries: dict[Country, Region]

    def region(self, country: str | None) -> Region | None:
        code = (country or "").upper()
        return self.countries.get(code) or self.countries.get(ALIASES.get(code, ""))

    def resources(self, country: str | None) -> list[Resource]:
        """The country's lines, then its emergency number."""
        region = self.region(country)
        lines = region.lines if region else self.elsewhere
        return [
            *(Resource(name=line.name, contact=line.contact) for line in lines),
            Resource(name="Emergency services", contact=region.emergency if region else "your local emergency number"),
        ]


def load_lines(path: Path | None) -> Lines:
    """The operator's file, or the shipped one."""
    source = path or SHIPPED
    try:
        # Every scalar stays a string: YAML would otherwise read 000 as zero and Norway's NO as false.
        document = read_yaml(source.read_bytes(), as_strings=True).content
        if isinstance(document, dict) and document.get("version") == "1":
            document["version"] = 1
        return Lines.model_validate(document)
    except (OSError, BadYaml) as error:
        raise Misconfigured(f"HEARTKEEP_CRISIS_LINES: cannot read {source}: {error}") from error
    except ValidationError as error:
        raise Misconfigured(f"HEARTKEEP_CRISIS_LINES: {source}: {describe(error.errors())}") from error
