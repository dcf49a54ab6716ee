from typing import Annotated

from fastapi import APIRouter, Path
from pydantic import ValidationError

from heartkeep import affect
from heartkeep.contracts.base import JsonObject
from heartkeep.contracts.cards import Page
from heartkeep.contracts.characters import DEFAULT_CHARACTER, Character, CharacterDefinition, CharacterId
from heartkeep.problems import Invalid, describe
from heartkeep.text.yaml_files import BadYaml, read_yaml
from heartkeep_gateway.routes.parameters import OPERATOR_ONLY, Cursor, Limit, TheBackend

PathCharacter = Annotated[CharacterId, Path(examples=["wren"])]

router = APIRouter(prefix="/api/characters", tags=["Characters"])


@router.get("")
async def characters(backend: TheBackend, limit: Limit = 100, cursor: Cursor = None) -> Page[Character]:
    """The stored characters, in order of id. Any user can read them, personas included."""
    return await backend.memory.characters.page(limit, cursor)


@router.get("/{character_id}")
async def character(character_id: PathCharacter, backend: TheBackend) -> Character:
    """One stored character."""
    return await backend.memory.characters.get(character_id)


@router.put("/{character_id}", dependencies=OPERATOR_ONLY)
async def save_character(character_id: PathCharacter, body: CharacterDefinition, backend: TheBackend) -> Character:
    """Add or replace a character. A change of `memory` moves nothing: it decides where later talks are kept."""
    if character_id == DEFAULT_CHARACTER:
        raise Invalid(f"character_id: `{DEFAULT_CHARACTER}` is the companion that answers when none is named")
    if body.id not in (None, character_id):
        raise Invalid("id: must be the one in the path, or be left out")
    saved = Character(**dict(body) | {"id": character_id, "affect": _temperament(body.affect)})
    await backend.memory.characters.save(saved)
    return saved


@router.delete("/{character_id}", dependencies=OPERATOR_ONLY)
async def delete_character(character_id: PathCharacter, backend: TheBackend) -> Character:
    """Remove a character. What users told it stays theirs to list, export and forget."""
    return await backend.memory.characters.delete(character_id)


def _temperament(content: JsonObject | str | None) -> JsonObject | None:
    if content is None:
        return None
    try:
        read = read_yaml(content.encode()).content if isinstance(content, str) else content
        return affect.Character.model_validate(read).model_dump(mode="json", exclude_unset=True)
    except ValidationError as error:
        raise Invalid(f"affect: {describe(error.errors())}") from None
    except BadYaml as error:
        raise Invalid(f"affect: {error}") from None
