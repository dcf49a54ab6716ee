import asyncio
import socket

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import text

from heartkeep.contracts.base import utc_now
from heartkeep.contracts.config import LlmConfig
from heartkeep.contracts.watch import WATCH_LIFETIME, RiskRecord, Watch
from heartkeep.problems import Misconfigured, Unavailable
from heartkeep_memory.cards.comparison import Comparison
from heartkeep_memory.service import migrate, open_memory
from heartkeep_memory.storage.database import open_database
from heartkeep_memory.storage.tables import meta, metadata
from heartkeep_memory.turns import commit
from tests.memory.driving import Person


async def test_replicas_migrate_together_to_the_declared_schema(stored_in):
    await asyncio.gather(*(migrate(stored_in) for _ in range(3)))
    async with open_database(stored_in) as database, database.read() as connection:
        assert (
            await connection.run_sync(lambda plain: compare_metadata(MigrationContext.configure(plain), metadata)) == []
        )


async def test_a_restart_keeps_everything(stored_in):
    async with open_memory(stored_in) as memory:
        await Person(memory, "ana").say("I baked some bread")
        await memory.installation.change_config({"judge": True}, LlmConfig(), [])
        referred = RiskRecord(watch=Watch(stamp=1, spells={"new": utc_now(), "old": utc_now() - WATCH_LIFETIME}))
        await asyncio.gather(*(memory.risk.save(user, referred) for user in "abca"))
    async with open_memory(stored_in) as memory:
        assert await Person(memory, "ana").found("bread") == ["I baked some bread"]
        assert (await Person(memory, "ben").load()).config == {"judge": True}
        assert (await memory.installation.status()).crisis_referrals == {str(utc_now().year): 3}


async def test_a_second_service_on_the_folder_is_refused(memory, stored_in):
    with pytest.raises(Misconfigured, match="Another Heartkeep"):
        async with open_memory(stored_in):
            pass


async def test_a_failed_transaction_changes_and_quotes_nothing(stored_in):
    await migrate(stored_in)
    async with open_database(stored_in) as database:
        with pytest.raises(Unavailable) as failure:
            async with database.write() as connection:
                for _ in range(2):
                    await connection.execute(meta.insert().values(key="Wexcombe", value="x"))
        assert "Wexcombe" not in failure.value.detail
        assert await database.get_meta("Wexcombe") is None


async def test_a_write_that_is_cancelled_at_any_point_is_whole_or_absent_and_leaves_no_lock(stored_in):
    await migrate(stored_in)
    async with open_database(stored_in) as database, open_database(stored_in) as rival:

        async def write(name):
            async with database.write() as connection:
                for half in "ab":
                    await database.put_meta(connection, f"{name}:{half}", "x")

        for steps in range(40):
            writing = asyncio.create_task(write(steps))
            for _ in range(steps):
                await asyncio.sleep(0.0001 * (steps > 20))
            writing.cancel()
            await asyncio.wait([writing])
            await rival.set_meta("rival", str(steps))
            assert len(await database.meta_under(f"{steps}:")) in (0, 2)


async def test_a_full_disk_is_named_and_the_turn_can_be_tried_again(settings):
    async with open_memory(settings) as memory:
        record = await Person(memory, "ana").record("a long story " * 1500)
        with pytest.raises(Unavailable, match="the disk is full"):
            async with memory.store.transaction("ana", create=True) as transaction:
                await transaction.connection.execute(text("PRAGMA max_page_count = 1"))
                await commit.commit(transaction, record, Comparison(), consolidates=False)
        await memory.store.database.engine.dispose()
        assert (await memory.turns.commit(record)).turn.state.turn == 1


async def test_a_database_that_is_down_is_named(settings):
    with socket.socket() as unanswered:
        unanswered.bind(("127.0.0.1", 0))
        url = f"postgres://me:secret@127.0.0.1:{unanswered.getsockname()[1]}/db"
        with pytest.raises(Unavailable, match="cannot be reached"):
            await migrate(settings.model_copy(update={"database_url": url}))


@pytest.mark.parametrize("url", ["mysql://localhost/db", "nonsense", "sqlite://"])
async def test_an_unusable_url_names_the_setting(settings, url):
    with pytest.raises(Misconfigured, match="HEARTKEEP_DATABASE_URL"):
        await migrate(settings.model_copy(update={"database_url": url}))
