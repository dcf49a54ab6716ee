from sqlalchemy import bindparam, select

from heartkeep.contracts.characters import Character
from heartkeep_memory.storage.database import Connection, Database
from heartkeep_memory.storage.tables import characters

_ONE = select(characters.c.definition).where(characters.c.id == bindparam("character"))


async def find(connection: Connection, character_id: str) -> Character | None:
    found = await connection.scalar(_ONE, {"character": character_id})
    return Character.model_validate(found) if found else None


async def listed(database: Database, after: str | None, most: int) -> list[Character]:
    query = select(characters.c.definition).where(characters.c.id > (after or "")).order_by(characters.c.id).limit(most)
    async with database.read() as connection:
        return list(map(Character.model_validate, await connection.scalars(query)))


async def save(database: Database, character: Character) -> None:
    row = database.insert(characters).values(id=character.id, definition=character)
    async with database.write() as connection:
        await connection.execute(row.on_conflict_do_update(index_elements=["id"], set_={"definition": character}))


async def delete(database: Database, character_id: str) -> None:
    async with database.write() as connection:
        await connection.execute(characters.delete().where(characters.c.id == character_id))
