"""Reads the model-labelled conversations in `corpus/`, whose README gives the format."""

import re
import sys
import zlib
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

from heartkeep.contracts.vocabulary import EMOTIONS, FEELINGS, LANGUAGES
from heartkeep.network.labels import FLAGS, MESSAGE_HEADS, TOKEN_HEADS
from heartkeep.text.words import PRONOUNS, opening_words

FOLDER = Path(__file__).parent / "corpus"
DEV_ONE_IN = 12
CHOSEN = ("topic", "intent", "situation", "act", "answer", "feedback", "request", "risk")
KINDS = TOKEN_HEADS["kind"][1:]
MARKS = {"n": "name", "r": "relation", "d": "date", "v": "value", "a": "about"}
LINKING = ("recall", "forget", "leave")
_HEAD_OF = {value: head for head in CHOSEN for value in MESSAGE_HEADS[head] if value != "none"}
_MARKUP = re.compile(r"\[(?P<number>\d+) (?P<kind>\w+)(?P<links>[^|\]]*)\||\{(?P<mark>\w) |[\[\]{}]")


@dataclass
class Fact:
    number: int
    kind: str
    start: int
    end: int = 0
    ends: tuple[int, ...] = ()
    repeats: tuple[int, ...] = ()
    leans: bool = False


@dataclass
class Line:
    text: str
    from_companion: bool = False
    labels: dict[str, str] = field(default_factory=dict)
    flags: set[str] = field(default_factory=set)
    strength: int = 0
    links: tuple[int, ...] = ()
    """The facts that its request is about."""
    facts: list[Fact] = field(default_factory=list)
    marks: list[tuple[str, int, int]] = field(default_factory=list)


@dataclass
class Person:
    language: str
    description: str
    sessions: list[list[Line]] = field(default_factory=lambda: [[]])

    @property
    def messages(self) -> list[Line]:
        return [line for session in self.sessions for line in session if not line.from_companion]


def read_part(part: str) -> list[Person]:
    """A folder's name, or `dev`: the people of the training files who are set aside for choosing thresholds."""
    folder = FOLDER / ("train" if part == "dev" else part)
    people = [person for file in sorted(folder.glob("*.txt")) for person in read_people(file) if person.messages]
    return [person for person in people if _is_dev(person) == (part == "dev")] if folder.name == "train" else people


def _is_dev(person: Person) -> bool:
    return zlib.crc32(f"{person.description} {person.messages[0].text}".encode()) % DEV_ONE_IN == 0


def read_people(file: Path) -> list[Person]:
    """Raises one error that names every bad line."""
    people: list[Person] = []
    problems = []
    for number, row in enumerate(file.read_text("utf-8").splitlines(), 1):
        try:
            _add(people, row.strip())
        except ValueError as error:
            problems.append(f"{file.name}:{number}: {error}")
    if problems:
        raise ValueError("\n".join(problems))
    return people


def _add(people: list[Person], row: str) -> None:
    if not row:
        return
    if row.startswith("@ "):
        language, _, description = row[2:].partition(" ")
        people.append(Person(language, description))
        if language not in LANGUAGES:
            raise ValueError(f"unknown language {language!r}")
    elif not people:
        raise ValueError("a person must start with @")
    elif row == "---":
        people[-1].sessions.append([])
    elif row.startswith("> ") and "¦" not in row:
        people[-1].sessions[-1].append(Line(row[2:], from_companion=True))
    else:
        written, bar, labels = row.rpartition("¦")
        if not bar or not written.strip():
            raise ValueError("a message needs its text, then ¦")
        line = _unmarked(written.strip())
        known = {fact.number for earlier in people[-1].messages for fact in earlier.facts}
        people[-1].sessions[-1].append(line)
        for label in labels.split():
            _label(line, label)
        _check_links(line, known)


def _unmarked(written: str) -> Line:
    line, read = Line(""), 0
    fact: Fact | None = None
    mark: tuple[str, int] | None = None
    for found in _MARKUP.finditer(written):
        line.text += written[read : found.start()]
        read = found.end()
        if found["number"] and not fact and not mark:
            fact = _fact(found, len(line.text))
        elif found["mark"] in MARKS and not mark:
            mark = (MARKS[found["mark"]], len(line.text))
        elif found[0] == "}" and mark:
            line.marks.append((*mark, len(line.text)))
            mark = None
        elif found[0] == "]" and fact and not mark:
            fact.end = len(line.text)
            # The labels often leave this plainest case unmarked.
            fact.leans |= not PRONOUNS.isdisjoint(opening_words(line.text[fact.start :], 1))
            line.facts.append(fact)
            fact = None
        else:
            raise ValueError(f"misplaced {found[0]!r}")
    if fact or mark:
        raise ValueError("a bracket is left open")
    line.text += written[read:]
    return line


def _fact(found: re.Match[str], start: int) -> Fact:
    if found["kind"] not in KINDS:
        raise ValueError(f"unknown kind {found['kind']!r}")
    links = found["links"].split()
    if not all(re.fullmatch(r"<|[>=]\d+", link) for link in links):
        raise ValueError(f"unknown link in {found['links']!r}")
    ends, repeats = (tuple(int(link[1:]) for link in links if link[0] == sign) for sign in ">=")
    return Fact(int(found["number"]), found["kind"], start, ends=ends, repeats=repeats, leans="<" in links)


def _label(line: Line, label: str) -> None:
    name, colon, links = label.partition(":")
    emotion, slash, feeling = label.partition("/")
    if slash and emotion in ("", *EMOTIONS) and feeling in ("", *FEELINGS):
        line.labels |= {"emotion": emotion or "neutral", "feeling": feeling or "neutral"}
    elif re.fullmatch(r"[+-][1-3]|0", label):
        line.strength = int(label)
    elif label[0] == "?" and label[1:] in MESSAGE_HEADS["question"]:
        line.labels["question"] = label[1:]
    elif label in FLAGS:
        line.flags.add(label)
    elif name not in _HEAD_OF or bool(colon) != (name in LINKING):
        raise ValueError(f"unknown label {label!r}")
    elif line.labels.setdefault(_HEAD_OF[name], name) != name:
        raise ValueError(f"two labels for {_HEAD_OF[name]}")
    elif colon and links != "none":
        line.links = tuple(int(link) for link in links.split(","))


def _check_links(line: Line, known: set[int]) -> None:
    for fact in line.facts:
        if fact.number in known:
            raise ValueError(f"fact {fact.number} is numbered twice")
        if missing := {*fact.ends, *fact.repeats} - known:
            raise ValueError(f"no earlier fact {min(missing)}")
        known.add(fact.number)
    if missing := set(line.links) - known:
        raise ValueError(f"no earlier fact {min(missing)}")


def count_labels(people: list[Person]) -> Counter[str]:
    counts = Counter(people=len(people))
    for person in people:
        for line in person.messages:
            named = [value for head, value in line.labels.items() if head not in ("emotion", "feeling")]
            counts.update(["messages", person.language, *named, *line.flags])
            counts.update(f"[{fact.kind}]" for fact in line.facts)
            counts.update("[>]" for fact in line.facts if fact.ends)
    return counts


if __name__ == "__main__":
    try:
        found = count_labels([person for name in sys.argv[1:] for person in read_people(Path(name))])
    except ValueError as error:
        sys.exit(str(error))
    print(", ".join(f"{name} {count}" for name, count in found.most_common()))
