"""Reads the Compose file and the proxy's configuration, so that `Stack` runs what is deployed and not a copy."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import yaml

from heartkeep.problems import Misconfigured

CHECKOUT = Path(__file__).resolve().parents[2]
SERVICES = ("gateway", "perception", "memory", "planner", "responder")
MODEL_HOST = "model"

_VARIABLE = re.compile(r"\$\{(?P<name>\w+)(?::-(?P<default>(?:[^${}]|\$\{[^}]*\})*))?\}")
_ROUTE = re.compile(r"listen (?P<port>\d+);\s+set \$service (?P<service>\w+):\d+;")


@dataclass(frozen=True)
class ComposeService:
    command: list[str]
    environment: dict[str, str]


def read_compose() -> dict[str, Any]:
    file = CHECKOUT / "docker-compose.yml"
    if not file.is_file():
        raise Misconfigured(f"The stack runs from a checkout of Heartkeep, and there is no {file}")
    return dict(yaml.safe_load(file.read_text()))


def read_services(variables: Mapping[str, str], names: Iterable[str] = SERVICES) -> dict[str, ComposeService]:
    """The services as Compose would start them, given the variables of the shell and `.env`."""
    described = read_compose()["services"]
    return {
        name: ComposeService(described[name]["command"], _environment(described[name]["environment"], variables))
        for name in names
    }


def _environment(described: Mapping[str, str | None], variables: Mapping[str, str]) -> dict[str, str]:
    passed_on = {name: variables[name] for name, value in described.items() if value is None and name in variables}
    return passed_on | {name: _interpolate(value, variables) for name, value in described.items() if value is not None}


def _interpolate(text: str, variables: Mapping[str, str]) -> str:
    return _VARIABLE.sub(
        lambda found: variables.get(found["name"]) or _interpolate(found["default"] or "", variables), text
    )


def proxy_routes() -> dict[int, str]:
    """The service behind each of the proxy's ports."""
    return {int(route["port"]): route["service"] for route in _ROUTE.finditer(_proxy_configuration())}


def local_proxy_configuration(folder: Path, listen: Mapping[str, int], replicas: Mapping[str, list[int]]) -> str:
    """The deployed configuration, with loopback ports in place of Docker's names and its files in `folder`."""

    def relocated(route: re.Match[str]) -> str:
        return f"listen 127.0.0.1:{listen[route['service']]}; set $service {route['service']};"

    def upstream(name: str) -> str:
        servers = " ".join(f"server 127.0.0.1:{port} max_fails=0;" for port in replicas[name])
        return f"upstream {name} {{ zone {name} 64k; {servers} }}\n"

    text = _ROUTE.sub(relocated, _proxy_configuration()).replace(" /tmp/", f" {folder}/")
    return text.replace("\nhttp {\n", "\nhttp {\n" + "".join(map(upstream, replicas)))


def _proxy_configuration() -> str:
    return (CHECKOUT / "deploy/nginx.conf").read_text()
