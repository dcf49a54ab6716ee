"""The response policy: its shape, and the file that holds it."""

import logging
from pathlib import Path
from typing import Annotated, Literal, get_args

from pydantic import BaseModel, ConfigDict, Field, StrictBool, ValidationError

from heartkeep.contracts.vocabulary import HIGH_SENSITIVITY, CardType, Feeling
from heartkeep.problems import Misconfigured, describe
from heartkeep.text.yaml_files import BadYaml, read_yaml

SHIPPED = Path(__file__).with_name("policy.yaml")

Detail = Literal["none", "vague", "topic_only", "summary_level", "exact_value"]
DETAILS: tuple[Detail, ...] = get_args(Detail)
CheckInType = Literal["gentle_unresolved_followup", "coping_strategy_checkin", "goal_progress_checkin", "soft_return"]
Days = Annotated[float, Field(ge=0, le=3650)]
Wording = Annotated[str, Field(min_length=1, max_length=300)]
Threshold = Annotated[float, Field(ge=0, le=HIGH_SENSITIVITY)]

log = logging.getLogger(__name__)


class Section(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class GlobalSafety(Section):
    max_memories_in_response: int = Field(default=1, ge=0, le=5)
    default_allowed_detail_level: Detail = "summary_level"
    never_expose_exact_value_for_emotional_disclosure: StrictBool = False
    sensitivity_threshold: Threshold = HIGH_SENSITIVITY
    memory_cooldown_hours: float = Field(default=12, ge=0, le=87600)
    follow_up_in_opener: StrictBool = True


class EmotionRule(Section):
    mention_related_memory: StrictBool = True
    ask_direct_question: StrictBool | None = None
    allowed_detail_level: Detail | None = None
    allowed_memory_types: list[CardType] | None = None
    prefer_memory_types: list[CardType] = []
    tone: Wording | None = None
    prompt_guidance: Wording | None = None
    avoid: list[Wording] = Field(default=[], max_length=8)


class MemoryTypeRule(Section):
    can_reference_directly: StrictBool = True
    emotional_disclosure_detail_level: Detail = "exact_value"
    direct_question_detail_level: Detail = "exact_value"
    sensitivity_threshold: Threshold = HIGH_SENSITIVITY


_ANY_TYPE = MemoryTypeRule()


class DirectQuestions(Section):
    enabled: StrictBool = True
    allowed_detail_level: Detail = "exact_value"
    max_choices: int = Field(default=3, ge=2, le=5)


class BriefingRules(Section):
    enabled: StrictBool = True
    max_characters: int = Field(default=2500, ge=0, le=20000)


class Trigger(Section):
    min_days_since_last_session: Days
    allowed_emotions: list[Feeling] | None = None
    allowed_memory_types: list[CardType] | None = None


class Reengagement(Section):
    enabled: StrictBool = True
    max_notifications_per_7_days: int = Field(default=2, ge=0)
    min_days_between_notifications: Days = 2
    max_unanswered_notifications: int = Field(default=3, ge=0)
    trigger_rules: dict[CheckInType, Trigger] = {"soft_return": Trigger(min_days_since_last_session=7)}


class Policy(Section):
    version: Literal[1] = 1
    global_safety: GlobalSafety = GlobalSafety()
    emotion_rules: dict[Feeling, EmotionRule] = {}
    memory_type_rules: dict[CardType, MemoryTypeRule] = {}
    direct_memory_questions: DirectQuestions = DirectQuestions()
    briefing: BriefingRules = BriefingRules()
    reengagement: Reengagement = Reengagement()

    def for_feeling(self, feeling: Feeling) -> EmotionRule:
        return self.emotion_rules.get(feeling) or EmotionRule()

    def for_type(self, card_type: CardType) -> MemoryTypeRule:
        return self.memory_type_rules.get(card_type) or _ANY_TYPE


def least(*levels: Detail) -> Detail:
    return min(levels, key=DETAILS.index)


def load_policy(path: Path) -> Policy:
    """`Misconfigured`, naming the line, unless the whole file is good."""
    try:
        file = read_yaml(path.read_bytes(), allow_copies=False)
    except OSError as error:
        raise Misconfigured(f"{path}: the policy cannot be read ({error.strerror})") from None
    except BadYaml as error:
        raise Misconfigured(f"{path}, {error}") from None
    if not isinstance(file.content, dict):
        raise Misconfigured(f"{path}, line 1: a policy is a mapping of sections, such as global_safety")
    try:
        return Policy.model_validate(file.content)
    except ValidationError as error:
        first = error.errors()[0]
        raise Misconfigured(f"{path}, line {file.line_of(first['loc'])}: {describe([first])}") from None


class PolicyFile:
    """The last good policy in a file that may be edited at any time."""

    def __init__(self, path: Path | None = None) -> None:
        self._path = path or SHIPPED
        self._stamp = self._read_stamp()
        self._policy = load_policy(self._path)

    def current(self) -> Policy:
        if (stamp := self._read_stamp()) != self._stamp:
            self._stamp = stamp
            try:
                self._policy = load_policy(self._path)
                log.info("Loaded the edited policy %s", self._path)
            except Misconfigured as error:
                log.error("Refused the edited policy and kept the last good one. %s", error)
        return self._policy

    def _read_stamp(self) -> bytes | None:
        # The content itself: it is small, and two quick edits can share a size and a modification time.
        try:
            return self._path.read_bytes()
        except OSError:
            return None
