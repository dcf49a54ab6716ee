"""What is known of a model: from its name, from litellm's catalogue, and from its answers."""

from dataclasses import dataclass, field

from heartkeep.contracts.vocabulary import Effort

OLLAMA = "ollama_chat"
_OPENAI_COMPATIBLE = ("openai", "openai_like", "hosted_vllm", "llamafile", "lm_studio")
_ALWAYS_THINKS = ("-r1", "qwq", "thinking", "reasoning")
_THINKS_BY_DEFAULT = ("qwen3", "smollm3", "glm", "deepseek", "gpt-oss")
_WARY_FOR = 20


@dataclass
class Model:
    name: str
    """As the operator wrote it."""
    provider: str
    id: str
    """As the provider knows it."""
    api_base: str | None = None
    catalogued: bool = False
    reasons: bool = False
    caches: bool = False
    efforts: frozenset[str] = frozenset()
    """The values of `reasoning_effort` that litellm passes on unasked."""
    drops: frozenset[str] = frozenset()
    """Which of `tools` and `response_format` litellm would silently leave out."""

    has_thought: bool = False
    has_replied: bool = False
    wary_for: int = 0
    """How many more replies are taken to begin with unmarked thoughts."""
    refused: set[Effort] = field(default_factory=set)

    def __post_init__(self) -> None:
        if self.named(*_ALWAYS_THINKS):
            self.has_thought, self.wary_for = True, _WARY_FOR

    def named(self, *words: str) -> bool:
        return any(word in self.id.lower() for word in words)

    @property
    def on_own_server(self) -> bool:
        return self.provider in _OPENAI_COMPATIBLE and (bool(self.api_base) or self.provider != "openai")

    @property
    def may_think(self) -> bool:
        return self.reasons or self.has_thought or self.named(*_THINKS_BY_DEFAULT)

    def note_unmarked_thoughts(self) -> None:
        self.has_thought, self.wary_for = True, _WARY_FOR

    def note_plain_reply(self) -> None:
        """Wariness wears off, since a user can make any model repeat a closing tag."""
        self.has_replied, self.wary_for = True, max(0, self.wary_for - 1)
