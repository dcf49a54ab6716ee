"""What `kubectl kustomize` makes of the manifests, held in step with the code."""

import os
import re
import shutil
import sqlite3
import sys
from contextlib import closing

import pytest
import yaml

from deploy.stack.compose import CHECKOUT, SERVICES, read_services
from deploy.stack.servers import MissingProgram
from heartkeep import __version__
from heartkeep.runtime.settings import Settings
from heartkeep.runtime.web import HEALTH_PATHS
from tests.packaging.tools import run
from tests.support.programs import needing_programs

INNER = [name for name in SERVICES if name != "gateway"]
SETTINGS = {f"HEARTKEEP_{name.upper()}" for name in Settings.model_fields}


@pytest.fixture(scope="module")
def built():
    """Each object, by its kind and then its name."""
    with needing_programs():
        if not shutil.which("kubectl"):
            raise MissingProgram("kubectl is not installed (on conda-forge: kubernetes-client)")
    objects = {}
    for found in yaml.safe_load_all(run("kubectl", "kustomize", CHECKOUT / "deploy/kubernetes")):
        objects.setdefault(found["kind"], {})[found["metadata"]["name"]] = found
    return objects


@pytest.fixture(scope="module")
def pods(built):
    return {name: found["spec"]["template"] for name, found in (built["Deployment"] | built["Job"]).items()}


@pytest.fixture
def configured(built, monkeypatch):
    (config,) = built["ConfigMap"].values()
    assert set(config["data"]) <= SETTINGS
    for name, value in config["data"].items():
        monkeypatch.setenv(name, value)
    return Settings()


def container(pod):
    (only,) = pod["spec"]["containers"]
    return only


def selected(labels, pods):
    return {name for name, pod in pods.items() if labels.items() <= pod["metadata"]["labels"].items()}


@pytest.mark.parametrize("name", SERVICES)
def test_a_service_runs_as_in_compose_on_the_port_that_it_is_called_on(built, pods, configured, name):
    running, service = container(pods[name]), built["Service"][name]["spec"]
    assert running["args"] == read_services({})[name].command
    assert running["image"].endswith(f"heartkeep-{name}:{__version__}")
    assert running["envFrom"][0]["configMapRef"]["name"] in built["ConfigMap"]
    (listening,), (offered,) = running["ports"], service["ports"]
    assert (configured.host, configured.port) == ("0.0.0.0", listening["containerPort"])
    assert offered["targetPort"] == listening["name"]
    assert selected(service["selector"], pods) == {name}
    if name in INNER:
        assert getattr(configured, f"{name}_url") == f"http://{name}:{offered['port']}"


@pytest.mark.parametrize("name", SERVICES)
def test_a_service_is_probed_and_scaled_and_has_time_to_finish_its_turns(built, pods, configured, name):
    running = container(pods[name])
    paths = [running[f"{probe}Probe"]["httpGet"]["path"] for probe in ("startup", "liveness", "readiness")]
    # A gateway stays in rotation with every other service down, to answer a crisis.
    assert paths == ["/healthz", "/healthz", "/healthz" if name == "gateway" else "/readyz"]
    assert set(paths) <= set(HEALTH_PATHS)
    assert built["HorizontalPodAutoscaler"][name]["spec"]["scaleTargetRef"]["name"] == name
    assert "replicas" not in built["Deployment"][name]["spec"]
    pause = int(running["lifecycle"]["preStop"]["exec"]["command"][-1])
    assert pods[name]["spec"]["terminationGracePeriodSeconds"] > pause + configured.llm_reply_seconds + 5


@pytest.mark.parametrize("name", [*SERVICES, "migrate"])
def test_a_pod_is_confined_and_can_write_where_the_image_does(pods, configured, name):
    dockerfile, pod, running = (CHECKOUT / "deploy/Dockerfile").read_text(), pods[name]["spec"], container(pods[name])
    assert pod["enableServiceLinks"] is False
    assert pod["securityContext"]["runAsNonRoot"]
    assert f"\nUSER {pod['securityContext']['runAsUser']}\n" in dockerfile
    assert running["securityContext"]["readOnlyRootFilesystem"]
    writable = {mount["mountPath"] for mount in running["volumeMounts"]}
    assert writable == {"/tmp", str(configured.data_dir), *re.findall(r"HF_HOME=(\S+)", dockerfile)}
    assert set(running["resources"]["requests"]) == {"cpu", "memory"}
    assert "memory" in running["resources"]["limits"]


def test_each_secret_goes_only_where_it_is_used_and_is_documented(built, pods):
    holders = {}
    for name, pod in pods.items():
        for variable in container(pod)["env"]:
            assert variable["valueFrom"]["secretKeyRef"]["key"] == variable["name"]
            holders.setdefault(variable["name"], set()).add(name)
    assert holders == {
        "HEARTKEEP_SERVICE_SECRET": set(SERVICES),
        "HEARTKEEP_API_KEY": {"gateway"},
        "HEARTKEEP_API_KEY_PREVIOUS": {"gateway"},
        "HEARTKEEP_WEBHOOK_URL": {"memory"},
        "HEARTKEEP_WEBHOOK_SECRET": {"memory"},
        "HEARTKEEP_REDIS_URL": {"gateway", "memory"},
        "HEARTKEEP_DATABASE_URL": {"memory", "migrate"},
        "HEARTKEEP_QDRANT_URL": {"memory"},
        "HEARTKEEP_QDRANT_API_KEY": {"memory"},
    }
    manual = (CHECKOUT / "docs/operations.md").read_text().partition("## Kubernetes")[2]
    assert all(name in SETTINGS and name in manual for name in holders)
    assert "Secret" not in built


def test_of_heartkeeps_pods_only_the_gateway_may_call_the_others(built, pods, configured):
    inner, public = (built["NetworkPolicy"][name]["spec"] for name in ("inner-services", "gateway"))
    assert selected(inner["podSelector"]["matchLabels"], pods) == set(pods)
    (rule,) = inner["ingress"]
    (caller,) = [peer["podSelector"]["matchLabels"] for peer in rule["from"] if "podSelector" in peer]
    assert selected(caller, pods) == selected(public["podSelector"]["matchLabels"], pods) == {"gateway"}
    assert rule["ports"] == public["ingress"][0]["ports"] == [{"port": configured.port}]


def test_no_policy_stops_memory_from_calling_the_webhook_receiver(built):
    assert [policy["spec"]["policyTypes"] for policy in built["NetworkPolicy"].values()] == [["Ingress"]] * 2


def test_the_jobs_command_migrates_a_database(pods, configured, tmp_path):
    job = container(pods["migrate"])
    assert job["image"] == container(pods["memory"])["image"]
    environment = os.environ | {"HEARTKEEP_DATABASE_URL": f"sqlite:///{tmp_path}/new.db"}
    run(sys.executable, *job["args"][1:], env=environment, cwd=tmp_path)
    with closing(sqlite3.connect(tmp_path / "new.db")) as database:
        assert database.execute("SELECT count(*) FROM alembic_version").fetchone() == (1,)
