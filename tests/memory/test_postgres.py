"""URLs as hosted services give them, against a real server with TLS."""

import asyncio
import shutil
import socket
import subprocess

import asyncpg
import pytest
from sqlalchemy import make_url, text

from deploy.stack.servers import Postgres
from heartkeep.problems import Misconfigured, Unavailable
from heartkeep_memory.storage.database import open_database

TLS = "SELECT ssl FROM pg_stat_ssl WHERE pid = pg_backend_pid()"


def certify(folder, name):
    key = ["-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes", "-keyout", f"{name}.key"]
    names = ["-subj", f"/CN={name}", "-addext", "subjectAltName=IP:127.0.0.1"]
    subprocess.run(["openssl", "req", "-x509", *key, *names, "-out", f"{name}.crt"], cwd=folder, check=True)


@pytest.fixture(scope="module")
def hosted(postgres):
    """Its certificate is for 127.0.0.1, and not for localhost."""
    server = Postgres()
    data = server.folder / "data"
    for name in ("server", "client", "stranger"):
        certify(data, name)
    shutil.chown(data / "server.key", data.owner())
    with (data / "postgresql.conf").open("a") as configuration:
        configuration.write("ssl = on\nssl_ca_file = 'client.crt'\n")
    with server:
        yield server


@pytest.fixture
def ask(settings, monkeypatch, tmp_path):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.delenv("PGSSLMODE", raising=False)

    async def ask(server, parameters, query=TLS, host="127.0.0.1"):
        url = f"{server.url.replace('127.0.0.1', host)}?{parameters.format(files=server.folder / 'data')}"
        changed = settings.model_copy(update={"database_url": url})
        async with open_database(changed) as database, database.read() as connection:
            return await connection.scalar(text(query))

    return ask


@pytest.mark.parametrize(
    ("parameters", "encrypted"),
    [
        ("", True),
        ("sslmode=disable&channel_binding=disable", False),
        ("sslmode=require&channel_binding=prefer&connect_timeout=10&gssencmode=disable", True),
        ("sslmode=verify-full&sslrootcert={files}/server.crt&target_session_attrs=read-write", True),
        ("sslrootcert={files}/server.crt&connect_timeout=0", True),
        ("ssl=true", True),
        ("ssl=require&prepared_statement_cache_size=0", True),
    ],
)
async def test_a_hosted_url_connects(hosted, ask, parameters, encrypted):
    assert await ask(hosted, parameters) is encrypted


@pytest.mark.parametrize(
    ("parameters", "query", "answer"),
    [
        ("application_name=my%20app", "SHOW application_name", "my app"),
        ("options=-c%20search_path%3Dcare%20-c%20lock_timeout%3D5s", "SHOW search_path", "care"),
        ("ssl_max_protocol_version=TLSv1.2&sslmode=require", TLS.replace("ssl ", "version ", 1), "TLSv1.2"),
        ("sslcert={files}/client.crt&sslkey={files}/client.key", TLS.replace("ssl ", "client_dn ", 1), "/CN=client"),
        ("dbname=template1", "SELECT current_database()", "template1"),
    ],
)
async def test_its_parameters_reach_the_server(hosted, ask, parameters, query, answer):
    assert await ask(hosted, parameters, query) == answer


@pytest.mark.parametrize("mode", ["", "&sslmode=require", "&sslmode=verify-ca", "&sslmode=verify-full"])
async def test_a_root_certificate_that_is_named_is_checked(hosted, ask, mode):
    with pytest.raises(Unavailable, match="its certificate was refused"):
        await ask(hosted, "sslrootcert={files}/stranger.crt" + mode)


async def test_only_verify_full_checks_the_name(hosted, ask, monkeypatch):
    assert await ask(hosted, "sslrootcert={files}/server.crt&sslmode=verify-ca", host="localhost")
    monkeypatch.setenv("PGSSLMODE", "verify-full")
    for mode in ("&sslmode=verify-full", ""):
        with pytest.raises(Unavailable, match="mismatch"):
            await ask(hosted, "sslrootcert={files}/server.crt" + mode, host="localhost")


async def test_the_systems_authorities_vouch_for_a_name(hosted, ask, monkeypatch):
    monkeypatch.setenv("SSL_CERT_FILE", str(hosted.folder / "data/server.crt"))
    assert await ask(hosted, "sslrootcert=system")
    with pytest.raises(Unavailable, match="mismatch"):
        await ask(hosted, "sslrootcert=system", host="localhost")


@pytest.mark.parametrize("parameters", ["sslmode=require", "ssl=true"])
async def test_a_server_without_tls_is_not_used_in_the_clear(postgres, ask, parameters):
    with pytest.raises(Unavailable, match="does not offer TLS"):
        await ask(postgres, parameters)


@pytest.mark.parametrize(
    ("parameters", "named"),
    [
        ("sslmode=require&channel_binding=require", "channel_binding=require.*verify-full"),
        ("gssencmode=require", "gssencmode=require"),
        ("require_auth=scram-sha-256", "require_auth"),
        ("sslmod=require", "sslmod "),
        ("sslmode=verify", "sslmode must be"),
        ("sslmode=verify-full&ssl=disable", "sslmode is given two"),
        ("sslmode=prefer&sslrootcert={files}/server.crt", "sslrootcert would not be checked"),
        ("sslmode=require&sslrootcert=system", "sslmode=verify-full"),
        ("sslrootcert={files}/missing.crt", "missing.crt cannot be read"),
        ("connect_timeout=soon", "connect_timeout"),
        ("prepared_statement_cache_size=none", "prepared_statement_cache_size"),
    ],
)
async def test_what_cannot_be_honoured_is_refused_by_name(hosted, ask, parameters, named):
    with pytest.raises(Misconfigured, match=f"HEARTKEEP_DATABASE_URL: .*{named}") as refusal:
        await ask(hosted, parameters)
    assert make_url(hosted.url).password not in str(refusal.value)


@pytest.mark.parametrize(
    ("parameters", "named"),
    [
        ("sslmode=verify-full", "root certificate file"),
        ("sslrootcert={files}/PG_VERSION", "TLS could not be set up"),
        ("options=-c%20serach_path%3Dcare", "serach_path"),
        ("target_session_attrs=standby", "target attribute"),
    ],
)
async def test_what_shows_only_on_connecting_is_named(hosted, ask, parameters, named):
    with pytest.raises(Unavailable, match=named):
        await ask(hosted, parameters)


async def test_a_silent_server_is_given_up_on(settings):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        url = f"postgres://me@127.0.0.1:{silent.getsockname()[1]}/db?connect_timeout=0.05"
        async with open_database(settings.model_copy(update={"database_url": url})) as database:
            with pytest.raises(Unavailable, match="did not answer in time"):
                await database.get_meta("any")


async def test_connections_that_the_server_dropped_fail_no_request(settings, postgres_url):
    async def backend(transaction):
        async with transaction() as connection:
            return await connection.scalar(text("SELECT pg_backend_pid()"))

    operator = await asyncpg.connect(postgres_url)
    async with open_database(settings.model_copy(update={"database_url": postgres_url})) as database:
        dropped = set()
        for transaction in (database.read, database.write) * 3:
            backends = set(await asyncio.gather(*(backend(transaction) for _ in range(3))))
            assert backends.isdisjoint(dropped)
            await operator.execute("SELECT pg_terminate_backend(pid) FROM unnest($1::int[]) pid", backends)
            dropped |= backends
    await operator.close()
