"""`docker compose up`, for real, wherever there is an engine."""

import os
import shutil
import uuid
from contextlib import closing
from functools import partial

import docker
import pytest

from deploy.stack.compose import CHECKOUT, SERVICES
from deploy.stack.servers import free_port
from tests.packaging.tools import compose_command, copy_build_context, installs, run
from tests.stack.driving import client_of, say


@pytest.fixture
def engine():
    try:
        client = docker.from_env()
    except docker.errors.DockerException:
        pytest.skip("no Docker engine is running")
    with closing(client):
        yield client


@installs
@pytest.mark.timeout(1800)
def test_compose_runs_two_of_each_service_and_keeps_memories_when_recreated(engine, tmp_path):
    copy_build_context(tmp_path)
    for name in ("docker-compose.yml", "deploy/Dockerfile", "deploy/nginx.conf", "deploy/postgres.sh"):
        shutil.copy(CHECKOUT / name, tmp_path / name)
    project, port = f"heartkeep-test-{uuid.uuid4().hex[:8]}", free_port()
    environment = os.environ | {"HEARTKEEP_PORT": str(port)}
    compose = partial(run, *compose_command(), "--project-name", project, cwd=tmp_path, env=environment)
    try:
        compose("up", "--build", "--wait", *(f"--scale={service}=2" for service in SERVICES))
        for service in SERVICES:
            labels = [f"com.docker.compose.project={project}", f"com.docker.compose.service={service}"]
            replicas = engine.containers.list(filters={"label": labels})
            assert [replica.exec_run("id -u").output.strip() for replica in replicas] == [b"10001"] * 2
        with client_of(f"http://127.0.0.1:{port}") as client:
            told = say(client, "someone", "My dog is called Pumpernickel.")
            assert (told["stored"], told["degraded"]) == (True, [])
            compose("down")
            compose("up", "--wait")
            client.post("/api/reset", json={"user_id": "someone"}).raise_for_status()
            assert "Pumpernickel" in say(client, "someone", "What is my dog called?")["response"]
    finally:
        compose("down", "--volumes", "--rmi", "local")
