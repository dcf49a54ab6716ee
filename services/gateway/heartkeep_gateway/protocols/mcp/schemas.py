"""What the tools take and give. The descriptions are for the agent's model."""

from datetime import date, datetime

from pydantic import Field

from heartkeep.contracts.api import Request
from heartkeep.contracts.base import Contract, Identifier, Message, UserId, Words
from heartkeep.contracts.characters import CharacterId
from heartkeep.contracts.risk import Safety
from heartkeep.contracts.vocabulary import CardStatus


class ForUser(Request):
    user_id: UserId | None = Field(default=None, description="Leave it out unless you were given one")


class InCharacter(ForUser):
    character: CharacterId | None = Field(default=None, description="The id of the stored character you play, if any")


class Question(InCharacter):
    query: Message = Field(description='As the person would ask it, such as "Where does my sister live?"')


class ToRemember(InCharacter):
    text: Message = Field(description='In the person\'s own words, such as "My sister lives in Leeds"')
    exact_value: Message | None = Field(default=None, description="Words to give back letter for letter")


class ToForget(ForUser):
    memory_id: Identifier = Field(description="The `id` that recall or remember gave")


class ToCheck(ForUser):
    text: Words = Field(description="The person's latest message, unchanged")


class Notes(Contract):
    text: str


class Memory(Contract):
    id: str
    text: str
    exact_value: str | None = Field(description="To be given letter for letter")
    said_at: datetime
    event_date: date | None
    status: CardStatus = Field(description="What is `superseded` was once true, and has changed")
    speaker: str | None = Field(description="Who said it, if not the person")


class Memories(Contract):
    memories: list[Memory]


class Remembered(Memory):
    response: str | None = Field(description="If the words show risk: what to say to the person")
    safety: Safety | None


class SafetyCheck(Safety):
    response: str | None = Field(default=None, description="If set, say this to the person, unchanged")
    degraded: list[str] = []
