"""Crisis lines and emergency numbers by country."""

from pathlib import Path
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, StringConstraints, ValidationError

from heartkeep.contracts.risk import Resource, RiskState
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
    abuse: list[Line] = []
    """For abuse at home."""
    children: list[Line] = []


class Lines(_Section):
    version: Literal[1] = 1
    elsewhere: list[Line] = Field([Line(name="Find A Helpline", contact="findahelpline.com")], min_length=1)
    countries: dict[Country, Region]

    def region(self, country: str | None) -> Region | None:
        code = (country or "").upper()
        return self.countries.get(code) or self.countries.get(ALIASES.get(code, ""))

    def fitting(self, country: str | None, risk: RiskState, *, minor: bool = False) -> list[Line]:
        """The lines to offer, the most fitting first."""
        region = self.region(country)
        if region is None:
            return self.elsewhere
        children = region.children if minor or risk.child else []
        if risk.kind == "attacked":
            return [*children, *region.abuse, *region.lines]
        # Some children's lines are for abuse and not for suicide, so they never displace the main one.
        return [region.lines[0], *children, *(region.abuse if risk.also_abused else []), *region.lines[1:]]

    def resources(self, country: str | None, risk: RiskState | None = None, *, minor: bool = False) -> list[Resource]:
        """The lines, then the country's emergency number."""
        region = self.region(country)
        lines = self.fitting(country, risk or RiskState(), minor=minor)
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
