"""Tests that need a program skip without it, except in CI, which installs them all."""

import os
from contextlib import contextmanager

import pytest

from deploy.stack.servers import MissingProgram


@contextmanager
def needing_programs():
    try:
        yield
    except MissingProgram as missing:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(str(missing))
