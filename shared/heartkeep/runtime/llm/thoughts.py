"""Keep a model's thoughts out of its answer, as the answer arrives."""

from heartkeep.runtime.llm.failures import LlmFailure

_OPENING = ("<think>", "<thinking>", "<reasoning>", "[THINK]")
_CLOSING = ("</think>", "</thinking>", "</reasoning>", "[/THINK]")
_HALF_TAGS = tuple(tag[:length] for tag in _OPENING + _CLOSING for length in range(1, len(tag)))
_STOPS = ".!?\n。！？"
_FIRST_SENTENCE = 80
_MUSING = ("the user", "用户", "okay, so ", "okay, let", "alright, so ", "let me think", "we need to ")


class Thoughts:
    """Some chat templates open the think block themselves, so only its closing tag tells what the text so far was."""

    def __init__(self, *, wary: bool, structured: bool) -> None:
        self.wary = wary
        """Whether the text is taken for thoughts until a closing tag, or its end, says otherwise."""
        self._structured = structured
        self._text = ""
        self._given = ""

    def add(self, piece: str) -> None:
        self._text += piece

    @property
    def found(self) -> bool:
        return not self._is_json and any(tag in self._text for tag in _OPENING + _CLOSING)

    @property
    def unmarked(self) -> bool:
        return self.found and not any(tag in self._text for tag in _OPENING)

    @property
    def answer(self) -> str:
        """The text after the last closing tag, up to any opening tag."""
        text = self._text
        if not self._is_json:
            for tag in _CLOSING:
                text = text.rpartition(tag)[2]
            for tag in _OPENING:
                text = text.partition(tag)[0]
        return text.lstrip()

    def take(self, *, ended: bool = False) -> str:
        """What can now be passed on, and has not been."""
        answer = self.answer
        if not answer.startswith(self._given):
            raise LlmFailure("the model's thoughts were mixed into its answer")
        if not ended:
            if not self._given and self._in_doubt(answer):
                return ""
            answer = answer.removesuffix(next(filter(answer.endswith, _HALF_TAGS), ""))
        new, self._given = answer[len(self._given) :], max(answer, self._given, key=len)
        return new

    @property
    def suspect(self) -> bool:
        """Whether all of the text may be thoughts that have not closed."""
        if self._given or self.found or self._is_json:
            return False
        opening = self.answer[:_FIRST_SENTENCE].lower()
        return self.wary or any(words in opening for words in _MUSING)

    @property
    def _is_json(self) -> bool:
        """A tag in it is a quotation."""
        return self._structured and self._text.lstrip().startswith(("{", "```"))

    def _in_doubt(self, answer: str) -> bool:
        has_sentence = len(answer) >= _FIRST_SENTENCE or any(stop in answer for stop in _STOPS)
        return not (self.found or self._is_json) and (self._structured or self.suspect or not has_sentence)
