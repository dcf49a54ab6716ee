"""Whose an imported message is, when it was said, and which user it goes to."""

import json
from datetime import UTC, datetime

import pytest
import pytest_asyncio

from heartkeep import AsyncClient
from heartkeep.problems import Forbidden, Invalid
from heartkeep.runtime.settings import Settings
from heartkeep_gateway.access.callers import Caller
from heartkeep_gateway.importing.checking import check_file
from heartkeep_gateway.importing.speakers import find_user
from tests.support.exports import whole
from tests.support.gateway import running_gateway

KEYLESS = Caller(keyless=True)

pytestmark = pytest.mark.asyncio(loop_scope="module")


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def gateway(tmp_path_factory):
    async with running_gateway(Settings(data_dir=tmp_path_factory.mktemp("data"))) as running:
        await running.json("PATCH", "/api/users/u1", {"timezone": "Asia/Tokyo"})
        yield running


def transcript(*messages, **fields):
    spoken = [{"role": "user", "content": "My dog is called Rex", **message} for message in messages]
    return {"session_id": "s", "timestamp": "2026-03-01T08:00:00Z", "messages": spoken, **fields}


def named(*names, **fields):
    return transcript(*({"name": name} for name in names), **fields)


async def checked(gateway, *records, caller=KEYLESS, user_id="u1"):
    """Each user's sessions."""
    file = await check_file(gateway.backend, caller, json.dumps(records).encode(), user_id)
    return [list(map(whole, theirs.sessions)) for theirs in file.imports]


def on_march(day, hour):
    return datetime(2026, 3, day, hour, tzinfo=UTC)


async def test_a_message_has_its_own_time_or_that_of_the_one_before(gateway):
    [theirs] = await checked(
        gateway,
        transcript({}, {"timestamp": "2026-03-02 19:00"}, {"role": "assistant"}, {"timestamp": "2026-03-05T07:00Z"}),
        transcript({}),
    )
    timed, untimed = theirs
    assert [text.at for text in timed.texts] == [on_march(1, 8), on_march(2, 10), on_march(2, 10), on_march(5, 7)]
    assert (untimed.at, untimed.texts[0].at) == (on_march(1, 8), None)


async def test_a_session_with_no_time_takes_its_first_messages(gateway):
    [theirs] = await checked(gateway, transcript({}, {"timestamp": "2026-03-02T10:00Z"}, timestamp=None))
    [session] = theirs
    assert [session.at, *(text.at for text in session.texts)] == [on_march(2, 10)] * 3


@pytest.mark.parametrize(
    ("record", "cause"),
    [
        (transcript({}, timestamp=None), "timestamp: is required"),
        (transcript({}, {"timestamp": "2150-01-01"}), "messages.1.timestamp: .* ahead"),
        (transcript({"timestamp": "03/04/2026"}), "messages.0.timestamp: .* ambiguous"),
    ],
)
async def test_a_messages_time_has_the_limits_of_a_sessions(gateway, record, cause):
    with pytest.raises(Invalid, match=f"record 2: {cause}"):
        await checked(gateway, transcript({}), record)


@pytest.mark.parametrize(
    ("records", "by_user"),
    [
        ([named(None, None)], [True, True]),
        ([named("Ana", "ANA"), named(None)], [True, True, True]),
        ([transcript({"name": "Ana"}, {"role": "assistant", "name": "Kit"})], [True, False]),
        ([named("Ana", "Ben", user_name="ben"), named("Ana", "Ben")], [False, True, False, True]),
        ([named("Ana", "Ben Okri", user_id="ben.okri")], [False, True]),
        ([named("Ana", "Ben", user_id="ben", user_name="Ana")], [True, False]),
        ([named("Ana", "Ben", "Me", None)], [False, False, True, True]),
        ([named("Ana"), named("Ben")], [False, False]),
        ([named("Ana", "me")], [False, True]),
        ([named("Ana", None, user_id="ana")], [True, True]),
        ([named("Ana", user_name="Ben")], [False]),
        ([named("Ana", user_id="u1"), named("Ben", user_id="u2")], [True, True]),
        ([named("☀️", "❤️", user_name="❤️")], [False, True]),
        ([named("Zoe", "Zoe\u0308", user_name="Zo\u00eb")], [False, True]),
        ([named("राम", "रमा", user_name="रमा")], [False, True]),
    ],
)
async def test_a_messages_name_decides_whether_it_is_the_users(gateway, records, by_user):
    imports = await checked(gateway, *records)
    assert [text.by_user for theirs in imports for session in theirs for text in session.texts] == by_user


async def test_a_name_that_memory_knows_picks_the_user_out():
    names = find_user([["Ana", "Ben"]], "u1", stated=(), known_names=["ben"])
    assert (names.include("Ana"), names.include("Ben")) == (False, True)


async def test_people_told_apart_only_by_name_are_not_merged(gateway):
    with pytest.raises(Invalid, match=r"record 2: user_name: .* user_id"):
        await checked(gateway, transcript({}, username="Ana"), transcript({}, username="Ben"))


async def test_a_token_can_send_records_to_no_other_user(gateway):
    with pytest.raises(Forbidden, match="another user"):
        await checked(gateway, transcript({}, user_id="ana"), caller=Caller(token_user="ana"), user_id="ben")


async def test_an_import_goes_to_the_user_asked_for_and_says_where_it_went(gateway):
    unnamed = json.dumps(transcript({})).encode()
    mixed = json.dumps([transcript({}), transcript({}, user_id="ben")]).encode()
    async with AsyncClient(gateway.url) as client:
        assert (await client.import_file(mixed, user_id="ana")).user_ids == ["ana", "ben"]
        assert (await gateway.json("GET", "/api/users/ana/memories"))["items"]
        assert (await client.import_file(unnamed)).user_ids == ["default"]
        job = await client.start_import(unnamed, user_id="ana")
        assert job.user_ids == (await client.import_job(job.job_id)).user_ids == ["ana"]
