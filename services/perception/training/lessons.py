"""What the network is taught from, whatever the source."""

from dataclasses import dataclass, field, replace

from training.conversations import Fact

Labels = dict[str, tuple[str, ...]]


@dataclass(frozen=True)
class Example:
    """`labels` names each head's right answers; a head that it leaves out learns nothing from this example."""

    text: str
    labels: Labels = field(default_factory=dict)
    from_companion: bool = False
    facts: tuple[Fact, ...] | None = None
    """None where nobody has marked them."""
    marks: tuple[tuple[str, int, int], ...] = ()

    def saying(self, text: str) -> "Example":
        return replace(self, text=text)


@dataclass
class Probe:
    """One example compared with others, all named by their place in the lesson."""

    example: int
    relation: str
    truths: dict[int, bool]


@dataclass
class Lesson:
    """Threads that are learned in one step. Within a thread, each example is read after the ones before it."""

    threads: list[list[Example]] = field(default_factory=list)
    probes: list[Probe] = field(default_factory=list)

    @property
    def examples(self) -> list[Example]:
        return [example for thread in self.threads for example in thread]

    def add(self, thread: list[Example]) -> int:
        """The place of the thread's first example."""
        place = sum(map(len, self.threads))
        self.threads.append(thread)
        return place
