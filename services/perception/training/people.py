"""One person of the corpus as a lesson: their sessions, and what their questions, requests and facts refer to."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from heartkeep.network.labels import FLAGS, MESSAGE_HEADS
from training.conversations import CHOSEN, Fact, Line, Person
from training.lessons import Example, Labels, Lesson, Probe
from training.variation import retyped

ASKED_SHARE = 0.08
OPEN_QUESTIONS = {
    "en": ("How are you feeling?", "What's on your mind?", "Would you like to say more?", "How has that been for you?",
           "What would help right now?", "Do you want to talk about it?", "What else is going on?"),
    "zh": ("你现在感觉怎么样？", "想多说一点吗？", "最近在想些什么？"),
    "es": ("¿Cómo te sientes?", "¿Quieres contarme más?", "¿Qué tienes en mente?"),
    "de": ("Wie geht es dir damit?", "Magst du mehr erzählen?", "Was beschäftigt dich?"),
    "fr": ("Comment te sens-tu ?", "Tu veux m'en dire plus ?", "À quoi penses-tu ?"),
}  # fmt: skip
LEANED_ON_WORDS = 14
JOINTS = {
    "en": (" and ", " and ", ", and ", " but ", ", ", " "),
    "zh": ("，", "，还有", " "),
    "es": (" y ", ", ", " pero "),
    "de": (" und ", ", ", ", aber "),
    "fr": (" et ", ", ", " mais "),
}


@dataclass(frozen=True)
class Told:
    """A fact, with the places in the lesson of its card's text and of its message."""

    fact: Fact
    card: int
    message: int


def lesson_of(person: Person, chance: random.Random) -> Lesson:
    lesson = Lesson()
    placed: list[tuple[Line, int, Line | None]] = []
    for session in filter(None, person.sessions):
        thread: list[Example] = []
        first, previous = len(lesson.examples), None
        for line in session:
            if line.from_companion:
                thread.append(Example(line.text, from_companion=True))
                continue
            if not (thread and thread[-1].from_companion) and chance.random() < ASKED_SHARE:
                thread.append(Example(chance.choice(OPEN_QUESTIONS[person.language]), from_companion=True))
            placed.append((line, first + len(thread), previous))
            labels = labels_of(line, person.language)
            thread.append(Example(retyped(line.text, chance), labels, facts=tuple(line.facts), marks=tuple(line.marks)))
            previous = line
        lesson.add(thread)
    _add_probes(lesson, placed, chance)
    return lesson


def two_facts(people: Sequence[Person], count: int, chance: random.Random) -> Iterator[Example]:
    """Unrelated facts in one sentence, which must become two cards if one is to be forgotten without the other."""
    clauses: dict[str, list[tuple[Line, Fact]]] = {language: [] for language in JOINTS}
    for person in people:
        told = [(line, fact) for line in person.messages for fact in line.facts]
        clauses[person.language] += [(line, fact) for line, fact in told if _stands_alone(fact)]
    for language in chance.choices(list(clauses), [len(found) for found in clauses.values()], k=count):
        text, facts, marks = "", [], []
        for line, fact in chance.choices(clauses[language], k=2):
            text += chance.choice(JOINTS[language]) if text else ""
            shift = len(text) - fact.start
            text += line.text[fact.start : fact.end]
            facts.append(replace(fact, start=fact.start + shift, end=fact.end + shift))
            marks += [(name, at + shift, end + shift) for name, at, end in line.marks if fact.start <= at < fact.end]
        yield Example(retyped(text, chance), {"request": ("none",)}, facts=tuple(facts), marks=tuple(marks))


def _stands_alone(fact: Fact) -> bool:
    return not (fact.leans or fact.ends or fact.kind in ("keep", "off", "limit"))


def labels_of(line: Line, language: str) -> Labels:
    polarity = "neutral" if line.strength == 0 else "positive" if line.strength > 0 else "negative"
    may_ask = line.labels.get("intent") in ("advice", "comfort", "reflect") or "act" in line.labels
    is_open = line.labels.get("request") == "recall" and (not line.links or len(line.links) > 2)
    asked = line.labels.get("question", None if may_ask or is_open else "none")
    return {
        **({"question": (asked,)} if asked else {}),
        **{head: (line.labels.get(head, MESSAGE_HEADS[head][0]),) for head in (*CHOSEN, "emotion", "feeling")},
        **{flag: ("present" if flag in line.flags else "absent",) for flag in FLAGS},
        "polarity": (polarity,),
        "strength": (str(abs(line.strength)),),
        "language": (language,),
    }


def card_text(line: Line, fact: Fact, previous: Line | None) -> str:
    """The clause, after what it leans on."""
    clause = line.text[fact.start : fact.end]
    if not fact.leans:
        return clause
    lead = line.text[: fact.start].strip()
    if len(lead) < len("and then") and previous:
        lead = previous.text
    return " ".join([*lead.split()[-LEANED_ON_WORDS:], clause])


def _add_probes(lesson: Lesson, placed: list[tuple[Line, int, Line | None]], chance: random.Random) -> None:
    told: list[Told] = []
    factless: list[int] = []
    ended: set[int] = set()
    for line, place, previous in placed:
        request = line.labels.get("request")
        if request == "recall":
            lesson.probes.append(Probe(place, "answers", _answers(line, told, ended, factless)))
        elif request in ("forget", "leave"):
            about = next((line.text[start:end] for mark, start, end in line.marks if mark == "about"), None)
            probe = lesson.add([Example(about)]) if about else place
            lesson.probes.append(Probe(probe, "covers", _covered(line, told, ended)))
        standing = [old for old in told if old.fact.number not in ended]
        for fact in line.facts:
            card = lesson.add([Example(retyped(card_text(line, fact, previous), chance))])
            for relation, linked in (("ends", fact.ends), ("repeats", fact.repeats)):
                lesson.probes.append(Probe(card, relation, {old.card: old.fact.number in linked for old in standing}))
            told.append(Told(fact, card, place))
        ended.update(number for fact in line.facts for number in fact.ends)
        if request == "forget":
            told = [old for old in told if old.fact.number not in line.links]
        elif not line.facts and not request:
            factless.append(place)


def _linked(line: Line, told: list[Told]) -> set[int]:
    """A fact that is said twice is meant both times."""
    twins = [(old.fact.number, number) for old in told for number in old.fact.repeats]
    return {*line.links, *(number for twin in twins if not set(twin).isdisjoint(line.links) for number in twin)}


def _answers(line: Line, told: list[Told], ended: set[int], factless: list[int]) -> dict[int, bool]:
    """An outdated fact may well answer in its words. Code sets it aside, so it teaches nothing here."""
    linked = _linked(line, told)
    truths = dict.fromkeys(factless[-8:], False)
    for old in told:
        if old.fact.number in linked:
            truths[old.card] = truths[old.message] = True
        elif old.fact.number not in ended:
            truths[old.card] = False
    return truths


def _covered(line: Line, told: list[Told], ended: set[int]) -> dict[int, bool]:
    linked = _linked(line, told)
    judged = [old for old in told if old.fact.number in linked or old.fact.number not in ended]
    truths = {old.card: old.fact.number in linked for old in judged}
    return truths | {old.message: truths.get(old.card, False) for old in sorted(judged, key=lambda o: truths[o.card])}
