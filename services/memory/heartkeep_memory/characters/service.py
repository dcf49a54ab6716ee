from heartkeep.contracts.cards import Page
from heartkeep.contracts.characters import UNKNOWN_CHARACTER, Character
from heartkeep.problems import NotFound
from heartkeep_memory.characters import repository
from heartkeep_memory.storage.database import Database
from heartkeep_memory.storage.paging import page_of


class CharacterService:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def get(self, character_id: str) -> Character:
        async with self._database.read() as connection:
            character = await repository.find(connection, character_id)
        if character is None:
            raise NotFound(UNKNOWN_CHARACTER)
        return character

    async def page(self, limit: int, cursor: str | None) -> Page[Character]:
        found, following = page_of(
            await repository.listed(self._database, cursor, limit + 1), limit, lambda one: one.id
        )
        return Page[Character](items=list(found), next=following)

    async def save(self, character: Character) -> None:
        await repository.save(self._database, character)

    async def delete(self, character_id: str) -> Character:
        character = await self.get(character_id)
        await repository.delete(self._database, character_id)
        return character
