"""Stored characters, and the spaces that keep an `own` character's memory apart."""

from typing import Annotated, Literal

from pydantic import ConfigDict, Field

from heartkeep.contracts.base import MAX_MESSAGE_CHARACTERS, Contract, Identifier, JsonObject, Text

DEFAULT_CHARACTER = "default"
"""The companion that answers when no character is named. It is not stored."""
UNKNOWN_CHARACTER = "character: there is no such character; GET /api/characters lists them"

CharacterId = Annotated[str, Field(pattern=r"^[A-Za-z0-9][A-Za-z0-9_.-]{0,63}$")]
Persona = Annotated[Text, Field(max_length=MAX_MESSAGE_CHARACTERS)]


class CharacterDefinition(Contract):
    model_config = ConfigDict(
        extra="forbid", json_schema_extra={"examples": [{"name": "Wren", "persona": "Dry, patient.", "memory": "own"}]}
    )

    id: CharacterId | None = None
    """Only so that what was read can be written back. It must be the path's."""
    name: Identifier
    persona: Persona = ""
    memory: Literal["shared", "own"] = "shared"
    affect: JsonObject | Text | None = None
    """A character file's content, as its YAML or as an object."""


class Character(Contract):
    id: CharacterId
    name: str
    persona: str = ""
    memory: Literal["shared", "own"] = "shared"
    affect: JsonObject | None = None


def voice_of(character: Character | None, persona: str | None) -> str | None:
    """What a model is told of whom it plays."""
    parts = [f"Your name is {character.name}.", character.persona] if character else []
    return "\n".join(filter(None, [*parts, persona])) or None


def space_of(user_id: str, own_character: str | None) -> str:
    """The id under which memory files what a character is told. No user id holds a slash, so none can name it."""
    return f"{user_id}/{own_character}" if own_character else user_id


def space_for(user_id: str, character: Character | None) -> str:
    return space_of(user_id, character.id if character and character.memory == "own" else None)


def owner_of(space: str) -> str:
    return space.partition("/")[0]


def character_of(space: str) -> str | None:
    return space.partition("/")[2] or None
