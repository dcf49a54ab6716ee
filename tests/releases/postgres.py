"""Plain-SQL dumps, made and loaded with the programs beside the test server's own."""

import re
import subprocess

from deploy.stack.servers import _postgres_programs

# A random key that psql before August 2025 does not understand, and comments that name the machine's build.
_NOT_PORTABLE = re.compile(r"^(\\(un)?restrict|-- Dumped) .*\n", re.MULTILINE)


def dump(url):
    command = [_postgres_programs() / "pg_dump", "--no-owner", "--no-privileges", "--encoding=UTF8", url]
    return _NOT_PORTABLE.sub("", subprocess.check_output(command, encoding="utf-8"))


def load(file, url):
    options = ["--no-psqlrc", "--quiet", "--single-transaction", "--set=ON_ERROR_STOP=1", f"--file={file}"]
    subprocess.run([_postgres_programs() / "psql", *options, url], check=True, stdout=subprocess.DEVNULL)
