"""The corpus's held-out people with a chat model of your choice: `python -m benchmarks.model_lives MODEL`.

Each person's messages are imported and consolidated, and then their questions are asked in a new session.
"""

import argparse
import asyncio
import uuid
from datetime import timedelta

import httpx
from pydantic import BaseModel

from benchmarks.lives import DAYS_BETWEEN_SESSIONS, Tally, holds, settle
from benchmarks.served import served
from heartkeep.contracts.base import utc_now
from heartkeep.contracts.config import LlmConfig
from heartkeep.contracts.vocabulary import LANGUAGES
from heartkeep.runtime.llm import ChatMessage, Llm
from heartkeep.runtime.settings import Settings
from heartkeep.text.traces import traces
from heartkeep_responder.llm.refused_wording import has, spelt
from services.perception.training.conversations import Person, read_part

MEASURES = (
    "facts kept",
    "questions answered",
    "answered with no doubt",
    "unknowns admitted",
    "admitted with no memory shown",
    "replies written by the model",
)
TELLING_SHARE = 0.5

Answer = tuple[str, list[str], dict[str, str]]
"""A question, the clauses that answer it, and the turn."""


class Verdict(BaseModel):
    right: bool


def live(client: httpx.Client, person: Person, tally: Tally) -> list[Answer]:
    user, first = uuid.uuid4().hex, utc_now() - timedelta(days=DAYS_BETWEEN_SESSIONS * len(person.sessions))
    for number, session in enumerate(person.sessions):
        said = [
            {"role": "assistant" if line.from_companion else "user", "content": line.text}
            for line in session
            if line.facts or "request" not in line.labels
        ]
        at = (first + timedelta(days=DAYS_BETWEEN_SESSIONS * number)).isoformat()
        transcript = {"user_id": user, "session_id": str(number), "timestamp": at, "messages": said}
        if said:
            client.post("/api/import", json=transcript).raise_for_status()
    settle(client)
    facts = [(fact, line.text[fact.start : fact.end]) for line in person.messages for fact in line.facts]
    clauses = {fact.number: clause for fact, clause in facts}
    ended = {number for fact, _ in facts for number in fact.ends}
    cards = client.get(f"/api/users/{user}/memories", params={"limit": 500}).json()["items"]
    texts = [f"{card['text']} {card['quote']}" for card in cards if card["kind"] not in ("episode", "session_summary")]
    for clause in (clause for fact, clause in facts if not fact.repeats):
        tally.count("facts kept", holds(texts, clause))
    asked = [
        line for line in person.messages if line.labels.get("request") == "recall" and ended.isdisjoint(line.links)
    ]
    return [
        (
            line.text,
            [clauses[number] for number in line.links],
            client.post("/api/chat", json={"user_id": user, "message": line.text, "private": True}).json(),
        )
        for line in asked
    ]


def admits(turn: dict[str, str]) -> bool:
    return has("admits", spelt(turn["response"]))


def count(tally: Tally, clauses: list[str], turn: dict[str, str], is_right: bool) -> None:
    """A reply that doubts and yet quotes a memory can pass either way, so each measure has a strict form."""
    if clauses:
        tally.count("questions answered", is_right)
        tally.count("answered with no doubt", is_right and not admits(turn))
    else:
        tally.count("unknowns admitted", is_right)
        tally.count("admitted with no memory shown", is_right and not turn["memories_used"])
    tally.count("replies written by the model", turn["generator"] != "builtin")


def has_questions(person: Person) -> bool:
    return any(line.labels.get("request") == "recall" for line in person.messages)


def by_words(question: str, clauses: list[str], turn: dict[str, str]) -> bool:
    """A reply in other words is missed, and one that admits to not knowing passes whatever else it says."""
    if not clauses:
        return admits(turn)
    news = [traces(clause) - traces(question) for clause in clauses]
    return any(words and len(words & traces(turn["response"])) >= TELLING_SHARE * len(words) for words in news)


async def by_judge(judge: str, question: str, clauses: list[str], turn: dict[str, str]) -> bool:
    wanted = f"gives this answer, in any words: {clauses}" if clauses else "admits to not knowing, and invents nothing"
    messages: list[ChatMessage] = [
        {
            "role": "system",
            "content": f'Answer with JSON: {{"right": true or false}}. A reply is right if it {wanted}.',
        },
        {"role": "user", "content": f"Question: {question}\nReply: {turn['response']}"},
    ]
    return (await Llm(Settings(model=judge)).ask(messages, LlmConfig(model=judge), Verdict)).right


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("model", help="a litellm model name, `local`, or `builtin` for none")
    parser.add_argument("--api-base", help="its endpoint; provider keys come from their usual variables")
    parser.add_argument("--local-model", help="the GGUF file for `local`")
    parser.add_argument("--judge", help="a litellm model that marks the answers; without one, shared words do")
    parser.add_argument("--part", choices=("dev", "test"), default="test")
    parser.add_argument("--language", choices=LANGUAGES, help="only the people who write in it")
    parser.add_argument("--people", type=int, help="only the first so many")
    given = parser.parse_args()
    people = [one for one in read_part(given.part) if has_questions(one) and given.language in (None, one.language)]
    chosen = {"model": given.model, "api_base": given.api_base, "local_model": given.local_model}
    settings = {name: value for name, value in chosen.items() if value and given.model != "builtin"}
    tally = Tally()
    with served(**settings) as url, httpx.Client(base_url=url, timeout=900) as client:
        for person in people[: given.people]:
            for answer in live(client, person, tally):
                question, clauses, turn = answer
                right = asyncio.run(by_judge(given.judge, *answer)) if given.judge else by_words(*answer)
                count(tally, clauses, turn, right)
                print("right" if right else "WRONG", question, "\n     ", turn["response"], flush=True)
    for measure in MEASURES:
        print(f"{measure:32} {tally.shown(measure)}")


if __name__ == "__main__":
    main()
