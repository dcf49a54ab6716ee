"""What the model is asked to do on one turn, and at what length."""

from collections.abc import Collection

from heartkeep.contracts.cues import Technique
from heartkeep.contracts.requests import ReplyRequest
from heartkeep_responder.composer.scene import Scene
from heartkeep_responder.phrases.phrasebook import instruction
from heartkeep_responder.policy.memory_use import declines_advice, wants_advice
from heartkeep_responder.policy.policy_file import EmotionRule

LISTENING = ("active_listening", "emotional_validation", "empathic_reflection", "companionable_silence", "clarify")
REPLY_TOKENS = {"brief": 250, "usual": 350, "full": 600}
_BRIEF_BYTES, _FULL_BYTES = 100, 450
_TECHNIQUES = {
    "clarify": "questions",
    "gentle_guidance": "advice",
    "problem_solving": "advice",
    "cognitive_reframing": "positivity",
    "positive_reinforcement": "positivity",
    "strength_recognition": "positivity",
}


def length_of(request: ReplyRequest) -> str:
    """As long as the message, and a step longer when advice or an explanation was asked for."""
    size = len(request.message.encode()) * request.plan.controls.length
    asks_for_more = wants_advice(request) or "asks_general_question" in request.perceived.acts
    return list(REPLY_TOKENS)[min(2, (size > _BRIEF_BYTES) + (size > _FULL_BYTES) + asks_for_more)]


def for_support(request: ReplyRequest, rule: EmotionRule, has_memory: bool) -> str:
    feeling = Scene(request).feeling
    return _told(
        request,
        instruction("may_recall") if request.recalled.evidence else "",
        *_task(request, rule),
        instruction("use_memory") if has_memory else "" if rule.mention_related_memory else instruction("no_memory"),
        instruction("feeling", feeling=feeling) if feeling else "",
        instruction("tone", tone=", ".join(dict.fromkeys(filter(None, [request.plan.controls.tone, rule.tone])))),
        rule.prompt_guidance or "",
        instruction("avoid", things="; ".join(rule.avoid)) if rule.avoid else "",
    )


def for_answer(request: ReplyRequest) -> str:
    task = "recall_in_doubt" if request.recalled.answer == "never_told" else "recall"
    return _told(request, instruction(task), instruction("length.brief"))


def for_lookup(request: ReplyRequest) -> str:
    return f"{instruction('look_up')} {instruction(f'language.{request.perceived.reading.language}')}".strip()


def for_request(request: ReplyRequest, outcome: str) -> str:
    return _told(request, instruction(f"request.{outcome}"), instruction("length.brief"))


def for_listening(request: ReplyRequest) -> str:
    return _told(request, instruction("listening"), instruction("no_memory"))


def bounds(declined: Collection[Technique]) -> list[str]:
    """Advice is left to the task, since they may ask for some."""
    return [instruction(f"declined.{name}") for name in sorted(declined)]


def _told(request: ReplyRequest, *task: str) -> str:
    parts = [
        *bounds(request.boundaries.techniques),
        *task,
        "" if request.remembers else instruction("private"),
        instruction("in_character") if request.persona else "",
        instruction(f"language.{request.perceived.reading.language}"),
    ]
    return " ".join(filter(None, parts))


def _task(request: ReplyRequest, rule: EmotionRule) -> list[str]:
    plan, scene, advises = request.plan, Scene(request), wants_advice(request)
    if plan.strategy == "farewell":
        return [instruction("strategy.farewell")]
    task = ["advice" if advises else f"strategy.{_strategy(scene)}"]
    if request.perceived.cues.feedback == "no_advice":
        task = ["no_advice"]
    elif scene.is_glad and not advises and "positivity" not in scene.declined:
        task = ["quiet_good_news" if scene.was_hurting else "good_news"]
    elif request.perceived.acts and request.perceived.reading.intent.top == "chat" and not advises:
        task = ["small_talk"]
    if declines_advice(request) and request.perceived.cues.feedback != "no_advice":
        task.append("still_no_advice")
    if rule.ask_direct_question and "questions" not in scene.declined:
        task.append("ask")
    elif rule.ask_direct_question is False and plan.strategy != "clarify":
        task.append("do_not_ask")
    return [*map(instruction, task), instruction(f"length.{length_of(request)}")]


def _strategy(scene: Scene) -> str:
    """The planner's, unless it would cross a boundary or make light of a blow."""
    strategy = scene.request.plan.strategy
    technique = _TECHNIQUES.get(strategy)
    unfit = technique in scene.declined or (technique == "positivity" and scene.is_delicate)
    return "active_listening" if unfit else strategy
