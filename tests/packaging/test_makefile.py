import shutil
import subprocess

import pytest

from deploy.stack.compose import CHECKOUT


def test_an_old_python_is_named_before_anything_is_installed(tmp_path):
    for name in ("Makefile", "pyproject.toml", "constraints.txt"):
        shutil.copy(CHECKOUT / name, tmp_path)
    old = tmp_path / "python"
    old.write_text('#!/bin/sh\n[ "$1" = --version ] && echo Python 3.9.6\n')
    old.chmod(0o755)

    done = subprocess.run(["make", "run", f"PYTHON={old}"], cwd=tmp_path, capture_output=True, text=True)

    assert done.returncode != 0
    assert "needs Python 3.11 or later" in done.stderr
    assert "Python 3.9.6" in done.stderr
    assert not (tmp_path / ".venv").exists()


@pytest.mark.parametrize("target", ["run", "stack"])
def test_llama_cpp_is_installed_only_when_the_local_model_is_asked_for(target):
    def planned(*variables):
        command = ["make", "--dry-run", "--always-make", target, *variables]
        return subprocess.run(command, cwd=CHECKOUT, capture_output=True, text=True, check=True).stdout

    assert "--group local" in planned("MODEL=local")
    assert "exec env HEARTKEEP_MODEL='local' .venv/bin/" in planned("MODEL=local")
    assert "--group local" not in planned() + planned("MODEL=openai/any")
