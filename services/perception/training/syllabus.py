"""Every step of a training run, fixed by its seed."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

import wordfreq

from heartkeep.contracts.vocabulary import LANGUAGES
from training import public
from training.conversations import Person
from training.lessons import Example, Lesson
from training.people import lesson_of, two_facts
from training.variation import burst, retyped, reworded
from training.written import written

STEP_CHARACTERS = 1000
"""Of conversations, in each step. Single messages fill it up in proportion."""
STEP_ROWS = 64
FIRST_STAGE_SHARE = 0.75
BURST_SHARE = 0.15
CHAINED_SHARE = 0.35
NEUTRAL_COMMENTS = 1500
OTHER_LANGUAGES = ("pt", "it", "nl", "pl", "tr", "sv", "id", "ro", "ru", "ar", "vi", "fi", "cs", "hu", "da", "hi", "el")
WORD_RUNS = 100
JOINED_A_STEP = 1
REHEARSED_SHARE = 0.3
MENDING_TIMES = 4
REHEARSED_RISK_TIMES = 10
"""Most mending examples are of dark words with no risk, which would otherwise dull the ear for it."""
SMALL_HEADS = ("techniques", "questions", "keeps", "sensitive")

Thread = list[Example]


def public_steps(data: Path, seed: int) -> list[list[Lesson]]:
    """The first stage: feelings and topics, from the large public sets."""
    chance = random.Random(seed)
    rows = [*_comments(data, chance), *chance.sample(public.subtitles(data), 9000), *public.stressors(data)]
    rows = chance.sample(rows, round(len(rows) * FIRST_STAGE_SHARE))
    threads = [[row.saying(retyped(row.text, chance))] for row in rows]
    return [[Lesson(threads[start : start + STEP_ROWS])] for start in range(0, len(threads), STEP_ROWS)]


def _comments(data: Path, chance: random.Random) -> list[Example]:
    comments = public.comments(data)
    neutral = [row for row in comments if row.labels["emotion"] == ("neutral",)]
    felt = [row for row in comments if row.labels["emotion"] != ("neutral",)]
    return felt + chance.sample(neutral, NEUTRAL_COMMENTS)


def steps(
    people: Sequence[Person], data: Path, *, epochs: int, singles: float, seed: int, risk_times: float = 3
) -> list[list[Lesson]]:
    """The second stage. `singles` scales how much is seen of the public sets and the single messages."""
    chance = random.Random(seed)
    talks = [step for _ in range(epochs) for step in _grouped(chance.sample(people, len(people)), chance)]
    threads = _single_messages(data, singles, risk_times, chance)
    threads += [[example] for example in two_facts(people, JOINED_A_STEP * len(talks), chance)]
    chance.shuffle(threads)
    cuts = [len(threads) * number // len(talks) for number in range(len(talks) + 1)]
    return [[*step, Lesson(threads[start:end])] for step, (start, end) in zip(talks, pairwise(cuts), strict=True)]


def mending_steps(people: Sequence[Person], mending: list[Person], data: Path, seed: int) -> list[list[Lesson]]:
    """The third stage, which is short: the latest examples, amid enough of the rest that it is not unlearned."""
    rehearsed = random.Random(seed).sample(people, round(len(people) * REHEARSED_SHARE))
    everyone = [*rehearsed, *mending * MENDING_TIMES]
    return steps(everyone, data, epochs=1, singles=REHEARSED_SHARE / 4, seed=seed + 1, risk_times=REHEARSED_RISK_TIMES)


def _grouped(people: Sequence[Person], chance: random.Random) -> Iterator[list[Lesson]]:
    step: list[Lesson] = []
    size = 0
    for person in people:
        step.append(lesson_of(person, chance))
        size += sum(len(line.text.encode()) for line in person.messages)
        if size >= STEP_CHARACTERS:
            yield step
            step, size = [], 0
    if step:
        yield step


def _single_messages(data: Path, scale: float, risk_times: float, chance: random.Random) -> list[Thread]:
    def drawn(examples: Sequence[Example], times: float) -> list[Example]:
        whole, part = divmod(round(len(examples) * times * scale), len(examples))
        return [*examples] * whole + chance.sample(examples, part)

    risks, stressors = written("risk*.txt"), public.stressors(data)
    harmless = [row.text for row in (*risks, *stressors) if row.labels.get("risk") == ("none",)]
    plain = [
        *drawn(_comments(data, chance), 1.2),
        *drawn(public.subtitles(data), 1.5),
        *drawn(stressors, 1.2),
        *drawn(public.counsel(data), 0.5),
        *drawn(public.posts(data), 3),
        *drawn(public.idioms(data), 3),
        *drawn(written("feelings*.txt") + written("social*.txt"), 2.5),
        *drawn([row for name in SMALL_HEADS for row in written(f"{name}*.txt")], 4),
        *drawn(_word_runs(chance), 1),
    ]
    threads = [[row] for row in plain] + [_risk_thread(row, harmless, chance) for row in drawn(risks, risk_times)]
    chance.shuffle(threads)
    return _chained([[row.saying(retyped(row.text, chance)) for row in thread] for thread in threads], chance)


def _risk_thread(example: Example, harmless: list[str], chance: random.Random) -> Thread:
    if chance.random() >= BURST_SHARE or " " not in example.text.strip():
        return [example.saying(reworded(example.text, harmless, chance))]
    *first, last = burst(example.text, chance)
    early = {"risk": ("none",)} if example.labels["risk"] == ("none",) else {}
    return [*(replace(example, text=text, labels=early) for text in first), example.saying(last)]


def _chained(threads: list[Thread], chance: random.Random) -> list[Thread]:
    """Unrelated messages in a row teach that a feeling or a risk does not carry over by itself."""
    chained: list[Thread] = []
    for thread in threads:
        english = chained and all(row.labels.get("language") == ("en",) for row in (chained[-1][-1], thread[-1]))
        if english and chance.random() < CHAINED_SHARE:
            chained[-1] = chained[-1] + thread
        else:
            chained.append(thread)
    return chained


def _word_runs(chance: random.Random) -> list[Example]:
    """Common words in no order, which are enough to tell a language by."""
    runs = []
    for language in (*LANGUAGES, *OTHER_LANGUAGES):
        words = wordfreq.top_n_list(language, 3000)
        weights = [(rank + 10) ** -0.9 for rank in range(len(words))]
        known = language in LANGUAGES
        for _ in range(WORD_RUNS * (4 if known else 2)):
            run = chance.choices(words, weights, k=chance.randint(2 if known else 3, 7))
            label = language if known else "other"
            runs.append(Example(("" if language == "zh" else " ").join(run), {"language": (label,)}))
    return runs
