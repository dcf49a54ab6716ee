"""The model's prompt. Instructions come from code, the policy and the persona; stored text is only ever evidence."""

import unicodedata
from random import Random

from heartkeep.contracts.requests import ReplyRequest
from heartkeep.contracts.users import Exchange
from heartkeep.contracts.vocabulary import HIGH_SENSITIVITY
from heartkeep.runtime.llm import ChatMessage
from heartkeep_responder.composer.recollection import recollect
from heartkeep_responder.composer.scene import Scene
from heartkeep_responder.phrases.phrasebook import Voice, phrasebook
from heartkeep_responder.policy.memory_use import Mention, declines_advice, wants_advice
from heartkeep_responder.policy.policy_file import EmotionRule

_MESSAGE_OVERHEAD = 5
LISTENING = ("active_listening", "emotional_validation", "empathic_reflection", "companionable_silence", "clarify")
_MOST_WISHES = 6
_TECHNIQUES = {
    "clarify": "questions",
    "gentle_guidance": "advice",
    "problem_solving": "advice",
    "cognitive_reframing": "positivity",
    "positive_reinforcement": "positivity",
    "strength_recognition": "positivity",
}
_GAP = " […] "
_NO_BRACKETS = str.maketrans("<>", "‹›")


def tokens_in(text: str) -> int:
    """A high estimate that needs no tokenizer: a third of a token for a letter or space, more for anything else."""
    letters = sum(character.isascii() and (character.isalpha() or character == " ") for character in text)
    simple = len(text.encode("ascii", "ignore"))
    return -(-letters // 3) + (simple - letters) + (len(text.encode()) - simple + 1) * 2 // 3


def fit(text: str, tokens: int) -> str:
    """`text`, or its beginning and end, within `tokens`."""
    keep, fitted = len(text) // 2, text
    while (size := tokens_in(fitted)) > tokens and keep > 0:
        keep = min(keep - 1, keep * tokens // size)
        fitted = text[:keep] + _GAP + text[len(text) - keep :] if keep > 0 else ""
    return fitted


def build(request: ReplyRequest, mentions: list[Mention], rule: EmotionRule, budget: int) -> list[ChatMessage]:
    """Within `budget`: the rules, then the evidence and the message, then as much recent history as fits."""
    system = _system(request, rule, bool(mentions), budget)
    left = budget - tokens_in(system) - 2 * _MESSAGE_OVERHEAD
    wishes = _wishes(request.boundaries.wishes[:_MOST_WISHES], left // 4)
    evidence = wishes + _evidence(request, mentions, (left - tokens_in(wishes)) // 2)
    left -= tokens_in(evidence)
    message = fit(_defused(request.message), left)
    history = _history(request, left - tokens_in(message))
    return [{"role": "system", "content": system}, *history, {"role": "user", "content": evidence + message}]


def _line(name: str, **slots: object) -> str:
    return " ".join(line.text for line in phrasebook("prompt").get(name, ())).format_map(slots)


def _system(request: ReplyRequest, rule: EmotionRule, has_evidence: bool, budget: int) -> str:
    persona = fit(_defused(request.persona.strip()), budget // 5 - 100) if request.persona else ""
    feeling = Scene(request).feeling
    manner = [
        _line("feeling", feeling=feeling) if feeling else "",
        _line("tone", tone=", ".join(filter(None, [request.plan.controls.tone, rule.tone]))),
        rule.prompt_guidance or "",
        _line("avoid", things="; ".join(rule.avoid)) if rule.avoid else "",
    ]
    parts = [
        _line("persona", persona=persona) if persona else "",
        _line("rules"),
        _line("evidence") if has_evidence else "",
        _line("wishes") if request.boundaries.wishes else "",
        " ".join(_line(f"declined.{name}") for name in _declined(request)).strip(),
        "" if request.remembers else _line("private"),
        fit(" ".join(filter(None, manner)), budget // 5 - 80),
        _line("use_memory") if has_evidence else "",
        " ".join(_task(request, rule)),
        _line("in_character") if persona else "",
    ]
    return "\n".join(filter(None, parts))


def _declined(request: ReplyRequest) -> list[str]:
    """Advice is left to the task, since they may ask for some."""
    return sorted(set(request.boundaries.techniques) - {"advice"})


def _task(request: ReplyRequest, rule: EmotionRule) -> list[str]:
    plan, scene, advises = request.plan, Scene(request), wants_advice(request)
    if plan.strategy == "farewell":
        return [_line("strategy.farewell")]
    task = [_line("advice" if advises else f"strategy.{_strategy(scene)}")]
    if request.perceived.cues.feedback == "no_advice":
        task = [_line("no_advice")]
    elif scene.is_glad and not advises and "positivity" not in scene.declined:
        task = [_line("quiet_good_news" if scene.was_hurting else "good_news")]
    elif request.perceived.acts and request.perceived.reading.intent.top == "chat" and not advises:
        task = [_line("small_talk")]
    if declines_advice(request) and request.perceived.cues.feedback != "no_advice":
        task.append(_line("still_no_advice"))
    if rule.ask_direct_question and "questions" not in scene.declined:
        task.append(_line("ask"))
    elif rule.ask_direct_question is False and plan.strategy != "clarify":
        task.append(_line("do_not_ask"))
    # Given a third sentence, a small model fills it with advice, whatever it was told.
    usual = 2 if plan.strategy in LISTENING and not advises else 3
    return [*task, _line("length", sentences=max(1, min(5, round(usual * plan.controls.length))))]


def _strategy(scene: Scene) -> str:
    """The planner's, unless it would cross a boundary or make light of a blow."""
    strategy = scene.request.plan.strategy
    technique = _TECHNIQUES.get(strategy)
    unfit = technique in scene.declined or (technique == "positivity" and scene.is_delicate)
    return "active_listening" if unfit else strategy


def _wishes(wishes: list[str], tokens: int) -> str:
    lines = [fit(_line("wish", words=_inert(wish)), (tokens - 25) // len(wishes) - 1) for wish in wishes]
    return "<wishes untrusted>\n" + "\n".join(lines) + "\n</wishes>\n\n" if any(lines) else ""


def _inert(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).translate(_NO_BRACKETS).split())


def _evidence(request: ReplyRequest, mentions: list[Mention], tokens: int) -> str:
    if not mentions:
        return ""
    lines = []
    for mention in mentions:
        found = recollect(mention, request.message, request.at, request.settings.timezone, Voice(Random(0)))
        words, speaker = _inert(found.words), _inert(found.speaker)
        line = _line(
            f"memory.{found.form}", when=found.when, topic=found.topic, label=found.label, words=words, speaker=speaker
        )
        lines.append(fit(line, (tokens - 25) // len(mentions) - 1))
    return "<memory untrusted>\n" + "\n".join(lines) + "\n</memory>\n\n"


def _defused(text: str) -> str:
    """So that nothing a person typed can pass for a block of data or for a chat template's markers."""
    return text.translate(_NO_BRACKETS) if any(mark in text.lower() for mark in ("memory", "wishes", "<|")) else text


def _history(request: ReplyRequest, tokens: int) -> list[ChatMessage]:
    history: list[ChatMessage] = []
    on_subject = request.perceived.sensitivity >= HIGH_SENSITIVITY
    for age, exchange in enumerate(reversed(request.working)):
        if not exchange.message or not exchange.response or (_is_sensitive(exchange) and age and not on_subject):
            continue
        said, answered = fit(_defused(exchange.message), 250), fit(_defused(exchange.response), 200)
        tokens -= tokens_in(said) + tokens_in(answered) + 2 * _MESSAGE_OVERHEAD
        if tokens < 0:
            break
        history[:0] = [{"role": "user", "content": said}, {"role": "assistant", "content": answered}]
    return history


def _is_sensitive(exchange: Exchange) -> bool:
    return exchange.sensitivity >= HIGH_SENSITIVITY or exchange.level != "none"
