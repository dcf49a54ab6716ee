"""A list of mem0's memories: statements about a user, such as "Is vegetarian"."""

from collections.abc import Iterable, Iterator
from datetime import datetime
from itertools import groupby, islice

from pydantic import AliasChoices, ConfigDict, Field
from pydantic.alias_generators import to_camel

from heartkeep.contracts.base import Contract, JsonObject, utc_now
from heartkeep_gateway.importing.formats.converting import Label, Line, Time, converted, in_order, shaped
from heartkeep_gateway.importing.json_values import ARRAYS
from heartkeep_gateway.importing.records import ConvertedRecord
from heartkeep_gateway.importing.spool import sorted_by

SESSION = "mem0"
_LISTS = ("results", "memories", "data")


class _Memory(Contract):
    # The JavaScript package writes `userId`.
    model_config = ConfigDict(alias_generator=to_camel, populate_by_name=True)

    id: Label = None
    memory: str | None = Field(validation_alias=AliasChoices("memory", "content"))
    user_id: Label = None
    agent_id: Label = None
    actor_id: Label = None
    role: str | None = None
    attributed_to: str | None = None
    created_at: Time = None
    updated_at: Time = None
    expiration_date: Time = None
    event: str | None = None
    state: str | None = None

    @property
    def is_about_the_user(self) -> bool:
        source = self.attributed_to or self.role
        return source == "user" if source else bool(self.user_id or not self.agent_id)

    def stands(self, now: datetime) -> bool:
        has_expired = self.expiration_date is not None and self.expiration_date.date() < now.date()
        return not has_expired and self.event != "DELETE" and self.state in (None, "active")


def recognises(value: JsonObject) -> bool:
    if isinstance(value.get("memories"), ARRAYS):
        return True
    is_empty = not list(islice(_memories(value), 1))
    return is_empty or any(isinstance(one, dict) and "memory" in one for one in _memories(value))


def convert(values: Iterable[object]) -> Iterator[ConvertedRecord]:
    now = utc_now()
    oldest_first = sorted_by(_lines(values, now), lambda pair: (pair[0][0], in_order(pair[1].at or now)))
    for (first, user_id), theirs in groupby(oldest_first, lambda pair: pair[0]):
        yield converted(f"memory {first}", SESSION, (line for _, line in theirs), user_id=user_id, states_facts=True)


def _lines(values: Iterable[object], now: datetime) -> Iterator[tuple[tuple[int, str | None], Line]]:
    """Each after the number of its user's first memory, and that user."""
    firsts: dict[str | None, int] = {}
    for number, value in enumerate((one for page in values for one in _memories(page)), 1):
        place = f"memory {number}"
        memory = shaped(_Memory, value, place)
        is_kept = memory.is_about_the_user and memory.stands(now)
        at, user_id = memory.updated_at or memory.created_at or now, memory.user_id or None
        line = Line(place, "user" if is_kept else None, memory.memory or "", at, memory.actor_id, memory.id)
        yield (firsts.setdefault(user_id, number), user_id), line


def _memories(value: object) -> Iterator[object]:
    """Of a page, an export or a single memory."""
    if not isinstance(value, dict) or "memory" in value:
        yield value
        return
    # With graph memory on, a page's `results` holds `results` and `relations`.
    holder = value["results"] if isinstance(value.get("results"), dict) else value
    name = next((name for name in _LISTS if isinstance(holder.get(name), ARRAYS)), None)
    # In OpenMemory's export, each memory's own `user_id` is only a database key.
    account = value["user"] if "export_meta" in value and isinstance(value.get("user"), dict) else {}
    owner = {"user_id": account["user_id"]} if "user_id" in account else {}
    for listed in holder[name] if name else [value]:
        one = {"memory": listed} if isinstance(listed, str) and name == "memories" else listed
        yield {"user_id": value.get("user_id")} | one | owner if isinstance(one, dict) else one
