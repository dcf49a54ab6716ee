"""Whether `HEARTKEEP_COUNTRY` names a country, and which lines it gives."""

from functools import cache
from importlib.resources import files

from heartkeep.crisis.lines import ALIASES, Lines
from heartkeep.problems import Misconfigured

# The usual slip is a language's code in place of its country's.
_LANGUAGES = {
    "EN": ["GB", "US"],
    "ZH": ["CN"],
    "JA": ["JP"],
    "KO": ["KR"],
    "HI": ["IN"],
    "HE": ["IL"],
    "DA": ["DK"],
    "CS": ["CZ"],
    "EL": ["GR"],
}


def describe_country(country: str | None, lines: Lines) -> str:
    """`Misconfigured` for a code that is no country's and has no lines."""
    if country is None:
        return "not set: users whose country is unknown get the general directory"
    names = iso_names()
    name = names.get(ALIASES.get(country, country))
    if region := lines.region(country):
        return f"{name or country}: {', '.join(line.name for line in region.lines)}"
    if name:
        return f"{name} has no lines here, so users get the general directory; HEARTKEEP_CRISIS_LINES can add some"
    alike = _LANGUAGES.get(country) or [code for code in names if names[code].upper().startswith(country)][:3]
    meant = " or ".join(f"{code} for {names[code]}" for code in alike)
    advice = f"Did you mean {meant}?" if meant else "Give its ISO 3166 code, such as GB or US."
    raise Misconfigured(f"HEARTKEEP_COUNTRY: {country} is not a country, so users get no local crisis lines. {advice}")


@cache
def iso_names() -> dict[str, str]:
    table = (files("tzdata") / "zoneinfo" / "iso3166.tab").read_text(encoding="utf-8")
    return {line[:2]: line[3:] for line in table.splitlines() if line and not line.startswith("#")}
