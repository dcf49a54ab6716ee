"""What is past a limit is refused while the sender still holds the rest."""

import asyncio
import json

import pytest

from heartkeep.problems import Invalid, TooLarge
from heartkeep_gateway.access.request_checks import BODY_LIMIT, IMPORT_LIMIT, MEGABYTE
from heartkeep_gateway.importing.decoding import MOST_MARKS
from heartkeep_gateway.importing.files import parse_file

LIMITS = {"/api/chat": BODY_LIMIT, "/v1/chat/completions": BODY_LIMIT, "/api/import": IMPORT_LIMIT}


async def status_of_unfinished(gateway, path, header, start=b""):
    """The status that comes although the body never ends."""
    reader, writer = await asyncio.open_connection("127.0.0.1", gateway.base_url.port)
    try:
        head = f"POST {path} HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\n{header}\r\n\r\n"
        writer.write(head.encode() + start)
        return int((await asyncio.wait_for(reader.readline(), 60)).split()[1])
    finally:
        writer.close()


@pytest.mark.parametrize("settings", ["sqlite"], indirect=True)
async def test_a_body_is_refused_before_its_end(gateway):
    chunk = b"%x\r\n%b\r\n" % (MEGABYTE, b" " * MEGABYTE)
    for path, limit in LIMITS.items():
        assert await status_of_unfinished(gateway, path, f"Content-Length: {limit + 1}") == 413
        past_the_limit = chunk * (limit // MEGABYTE) + b"1\r\n \r\n"
        assert await status_of_unfinished(gateway, path, "Transfer-Encoding: chunked", past_the_limit) == 413


def test_millions_of_empty_values_are_refused_unparsed():
    with pytest.raises(TooLarge, match="split it"):
        parse_file(b"[" + b"[]," * (MOST_MARKS // 2))


@pytest.mark.parametrize("field", ["messages", "key_moments"])
def test_checking_a_list_stops_at_its_first_bad_item(field):
    record = {"session_id": "s", "timestamp": "2026-03-01", field: [0] * 1000}
    with pytest.raises(Invalid, match=rf"^record 1: {field}\.0: [^;]*$"):
        parse_file(json.dumps(record).encode())


@pytest.mark.parametrize("settings", ["sqlite"], indirect=True)
async def test_a_url_that_is_too_long_gets_the_documented_answer(gateway):
    assert await status_of_unfinished(gateway, "/api/users/ana/memories/search?q=" + "a" * 66_000, "Accept: */*") == 400
    paths = (await gateway.json("GET", "/openapi.json"))["paths"]
    assert "text/plain" in paths["/api/users/{user_id}/memories/search"]["get"]["responses"]["400"]["content"]
