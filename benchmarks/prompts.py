"""What a chat model is told and how often it is called, over the corpus's held-out people, with a server that only
takes notes: `python -m benchmarks.prompts [--part test]`."""

import argparse
import asyncio
import json
import statistics
import uuid
from itertools import takewhile
from typing import Any

import httpx

from benchmarks.lives import Tally, holds, settle, turns
from benchmarks.served import served
from benchmarks.workload import report
from services.perception.training.conversations import Person, read_part
from tests.support.scripted_llm import MODEL, ScriptedLlm, scripted_llm

SETTLED_TURN = 3


def finds_nothing(request: dict[str, Any]) -> str:
    """So that the briefing holds only what was found with no model."""
    return json.dumps({"ops": [], "summary": ""}) if "response_format" in request else "I see. Go on."


def repeated_share(before: str, prompt: str) -> float:
    same = takewhile(lambda pair: pair[0] == pair[1], zip(before, prompt, strict=False))
    return len(list(same)) / len(prompt)


def measure(url: str, llm: ScriptedLlm, people: list[Person]) -> None:
    tally, sizes, shares = Tally(), list[int](), list[float]()
    with httpx.Client(base_url=url, timeout=60) as client:
        for person in people:
            user, clauses, session = uuid.uuid4().hex, dict[int, str](), list[str]()
            session_id, seen = "", len(llm.requests)
            for line, turn in turns(client, user, person, opens_sessions=True):
                calls, seen = llm.requests[seen:], len(llm.requests)
                prompts = [call["messages"] for call in calls if call["messages"][-1]["content"].endswith(line.text)]
                prompts = [messages for messages in prompts if "<now>" in messages[-1]["content"]]
                tally.count("waited", len(prompts))
                clauses |= {fact.number: line.text[fact.start : fact.end] for fact in line.facts}
                session, session_id = session if turn["session_id"] == session_id else [], turn["session_id"]
                told = "\n".join(message["content"] for messages in prompts for message in messages[1:])
                session.append(json.dumps(prompts[0], ensure_ascii=False) if prompts else "")
                if len(session) >= SETTLED_TURN and prompts and (before := next(filter(None, session[-2::-1]), "")):
                    shares.append(repeated_share(before, session[-1]))
                if line.labels.get("request") == "recall" and line.links:
                    told = told or turn["response"]
                    tally.count("told", any(holds(told.split("\n"), clauses[number]) for number in line.links))
                    sizes.append(len(told))
            client.post("/api/reset", json={"user_id": user}).raise_for_status()
        settle(client)
    turns_taken, waited = tally.chances["waited"], tally.hits["waited"]
    print(f"{len(people)} people, {turns_taken} turns, {sum(len(person.sessions) for person in people)} sessions")
    report(f"Answers in what is told, of {len(sizes)}", tally.hits["told"] / len(sizes), least=0.85)
    report("Characters told for a question", statistics.mean(sizes), most=5000)
    report("Calls waited for, a turn", waited / turns_taken, most=1)
    background = sum("response_format" in call for call in llm.requests)
    report("Calls in the background, a turn", background / turns_taken, most=0.25)
    print(f"Calls for openers, a turn: {(len(llm.requests) - waited - background) / turns_taken:.2f}")
    report("Percentage of a prompt that repeats the last one's start", 100 * statistics.mean(shares), least=75)


async def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--part", choices=("dev", "test"), default="dev", help="keep the test part for final figures")
    people = read_part(parser.parse_args().part)
    async with scripted_llm() as llm:
        llm.default = finds_nothing
        with served(model=MODEL, api_base=llm.url) as url:
            await asyncio.to_thread(measure, url, llm, people)


if __name__ == "__main__":
    asyncio.run(main())
