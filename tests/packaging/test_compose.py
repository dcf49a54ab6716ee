"""What can be checked of the Compose deployment without a Docker engine."""

import json
import os
import re
import shutil
import subprocess
from importlib.metadata import version

import pytest

from deploy.stack.compose import CHECKOUT, SERVICES, proxy_routes, read_compose, read_services
from deploy.stack.servers import find_nginx
from tests.packaging.tools import compose_command, run
from tests.support.programs import needing_programs

DESCRIBED = read_compose()["services"]
DOCKERFILE = (CHECKOUT / "deploy/Dockerfile").read_text()


def configured(folder, shell=None):
    """The services as Compose itself reads them, away from any `.env` of the developer's."""
    shutil.copy(CHECKOUT / "docker-compose.yml", folder)
    environment = {name: os.environ[name] for name in ("PATH", "HOME") if name in os.environ} | (shell or {})
    return json.loads(run(*compose_command(), "config", "--format", "json", cwd=folder, env=environment))["services"]


def test_with_no_dotenv_it_publishes_one_port_on_loopback(tmp_path):
    services = configured(tmp_path)
    assert set(services) == {*SERVICES, "proxy", "postgres", "redis", "qdrant"}
    ports = [
        (name, port["host_ip"], port["published"]) for name in services for port in services[name].get("ports", [])
    ]
    assert ports == [("proxy", "127.0.0.1", "8080")]


@pytest.mark.parametrize("shell", [{}, {"HEARTKEEP_MODEL": "openai/any", "POSTGRES_PASSWORD": "chosen"}])
def test_the_stack_reads_the_file_as_compose_does(tmp_path, shell):
    theirs = configured(tmp_path, shell)
    for name, ours in read_services(shell).items():
        assert ours.command == theirs[name]["command"]
        assert ours.environment == {key: value for key, value in theirs[name]["environment"].items() if value}


def test_the_shell_can_give_the_webhook_the_previous_key_and_retention(tmp_path):
    names = ("WEBHOOK_URL", "WEBHOOK_SECRET", "WEBHOOK_EVENTS", "API_KEY_PREVIOUS", "RETENTION_DAYS")
    shell = {f"HEARTKEEP_{name}": "given" for name in names}
    services = configured(tmp_path, shell)
    assert all(services[name]["environment"].items() >= shell.items() for name in ("gateway", "memory"))
    assert "default" in services["memory"]["networks"]  # The other two lead nowhere outside.


def test_dotenv_reaches_all_five_and_moves_only_the_published_port(tmp_path):
    (tmp_path / ".env").write_text(
        "HEARTKEEP_MODEL=groq/any\nGROQ_API_KEY=k\nHEARTKEEP_PORT=9000\nHEARTKEEP_HOST=::1\n"
    )
    services = configured(tmp_path)
    expected = {
        "HEARTKEEP_MODEL": "groq/any",
        "GROQ_API_KEY": "k",
        "HEARTKEEP_PORT": "8080",
        "HEARTKEEP_HOST": "0.0.0.0",
    }
    for name in SERVICES:
        assert services[name]["environment"].items() >= expected.items()
    assert services["proxy"]["ports"][0]["published"] == "9000"


def test_the_local_profile_adds_the_models_host_and_publishes_nothing_more(tmp_path):
    services = configured(tmp_path, {"HEARTKEEP_MODEL": "local", "COMPOSE_PROFILES": "local"})
    assert "ports" not in services["model"]
    assert {services[name]["environment"]["HEARTKEEP_LOCAL_MODEL_URL"] for name in SERVICES} == {"http://model:8080"}


def test_every_container_is_checked_and_none_is_tied_to_one_replica():
    assert [name for name, service in DESCRIBED.items() if "healthcheck" not in service] == []
    assert [name for name in SERVICES if DESCRIBED[name].keys() & {"container_name", "ports"}] == []


def test_images_are_pinned_and_qdrant_matches_its_client():
    images = [service["image"] for service in DESCRIBED.values() if "image" in service]
    images += re.findall(r"^FROM (\S+:\S+)", DOCKERFILE, re.MULTILINE)
    assert [image for image in images if not re.search(r":v?\d+\.\d+", image)] == []
    server, client = DESCRIBED["qdrant"]["image"].partition(":v")[2], version("qdrant-client")
    assert abs(int(server.split(".")[1]) - int(client.split(".")[1])) <= 1


def test_the_images_account_is_not_root_and_owns_every_volume():
    assert re.findall(r"^USER (\S+)", DOCKERFILE, re.MULTILINE) == re.findall(r"--uid ([1-9]\d*)", DOCKERFILE) != []
    owned = re.search(r"install -d -o heartkeep -m 700 (.+)", DOCKERFILE)[1].split()
    assert {volume.split(":")[1] for name in SERVICES for volume in DESCRIBED[name]["volumes"]} <= set(owned)


def test_the_gateway_reaches_each_service_by_its_own_port_of_the_proxy():
    environment = DESCRIBED["gateway"]["environment"]
    ports = {int(environment[f"HEARTKEEP_{name.upper()}_URL"].rpartition(":")[2]): name for name in SERVICES[1:]}
    assert proxy_routes() == {8080: "gateway", **ports}


def test_nginx_accepts_its_configuration(tmp_path):
    with needing_programs():
        nginx = find_nginx()
    # `nginx -t` makes the folders and binds the addresses that it is given.
    text = (CHECKOUT / "deploy/nginx.conf").read_text().replace(" /tmp/", f" {tmp_path}/")
    (tmp_path / "nginx.conf").write_text(re.sub(r"listen (\d+)", r"listen unix:\1.sock", text))
    with (tmp_path / "output").open("w") as output:
        command = [nginx, "-t", "-e", "stderr", "-c", tmp_path / "nginx.conf"]
        subprocess.run(command, stdout=output, stderr=output, cwd=tmp_path)
    assert "test is successful" in (tmp_path / "output").read_text()


def test_services_that_start_together_agree_on_one_secret_unless_given_one(tmp_path):
    def start(**chosen):
        command = ["sh", CHECKOUT / "deploy/entrypoint.sh", "printenv", "HEARTKEEP_SERVICE_SECRET"]
        environment = os.environ | {"SERVICE_SECRET_FILE": str(tmp_path / "secret")} | chosen
        return subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True)

    (secret,) = {service.communicate()[0].strip() for service in [start() for _ in range(12)]}
    assert re.fullmatch("[0-9a-f]{64}", secret)
    assert [file.name for file in tmp_path.iterdir()] == ["secret"]
    assert start(HEARTKEEP_SERVICE_SECRET="chosen").communicate()[0] == "chosen\n"


def test_a_checkout_on_windows_has_the_same_bytes(tmp_path):
    names = [".gitattributes", "Makefile", ".ci/run", "deploy/entrypoint.sh", "deploy/postgres.sh", "deploy/nginx.conf"]
    for name in names:
        (tmp_path / name).parent.mkdir(exist_ok=True)
        shutil.copy(CHECKOUT / name, tmp_path / name)
    git = ["git", "-c", "core.autocrlf=true", "-c", "core.eol=crlf"]
    for command in (["init"], ["add", "."], ["checkout-index", "--all", "--prefix=windows/"]):
        run(*git, *command, cwd=tmp_path)
    assert [name for name in names if b"\r" in (tmp_path / "windows" / name).read_bytes()] == []
