"""The shipped alert rules, through Prometheus's own tool."""

import re
import shutil
from pathlib import Path

import yaml
from prometheus_client.parser import text_string_to_metric_families

from deploy.stack.compose import CHECKOUT
from deploy.stack.servers import MissingProgram
from tests.packaging.tools import run
from tests.support.programs import needing_programs
from tests.support.serving import eventually

FILE = CHECKOUT / "deploy/prometheus/alerts.yaml"
CASES = Path(__file__).with_name("alert_cases.yaml")
RULES = [rule for group in yaml.safe_load(FILE.read_text())["groups"] for rule in group["rules"]]


def test_each_alert_fires_when_it_should_and_only_then():
    with needing_programs():
        if not shutil.which("promtool"):
            raise MissingProgram("promtool is not installed (on Debian: prometheus)")
    run("promtool", "check", "rules", FILE)
    run("promtool", "test", "rules", CASES)
    assert set(re.findall(r'alertname="(\w+)"', CASES.read_text())) == {rule["alert"] for rule in RULES}


async def test_each_series_that_a_rule_names_is_served_from_the_start(gateway):
    selectors = {found for rule in RULES for found in re.findall(r"(heartkeep_\w+)(?:{(.*?)})?", rule["expr"])}
    wanted = [(name, set(re.findall(r'(\w+)="(\w+)"', labels))) for name, labels in selectors]

    async def all_are_served():
        families = text_string_to_metric_families((await gateway.get("/metrics")).text)
        served = [sample for family in families for sample in family.samples]
        return all(any(one.name == name and labels <= one.labels.items() for one in served) for name, labels in wanted)

    assert len(wanted) >= len(RULES)
    await eventually(all_are_served)


def test_the_manual_lists_each_alert():
    listed = re.findall(r"^\| `(Heartkeep\w+)`", (CHECKOUT / "docs/operations.md").read_text(), re.MULTILINE)
    assert listed == [rule["alert"] for rule in RULES]
