"""The model's prompt. Instructions come from code, the policy and the persona; stored text is only ever evidence."""

import unicodedata

from heartkeep.contracts.requests import ReplyRequest
from heartkeep.contracts.users import Exchange
from heartkeep.contracts.vocabulary import HIGH_SENSITIVITY
from heartkeep.runtime.llm import ChatMessage
from heartkeep_responder.composer.recollection import recollect
from heartkeep_responder.composer.scene import named_feeling
from heartkeep_responder.phrases.phrasebook import phrasebook
from heartkeep_responder.phrases.situations import only_wishes
from heartkeep_responder.policy.memory_use import Mention
from heartkeep_responder.policy.policy_file import EmotionRule

_MESSAGE_OVERHEAD = 5
LISTENING = ("active_listening", "emotional_validation", "empathic_reflection", "companionable_silence", "clarify")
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
    evidence = _evidence(request, mentions, left // 2)
    left -= tokens_in(evidence)
    message = fit(_defused(request.message), left)
    history = _history(request, left - tokens_in(message))
    return [{"role": "system", "content": system}, *history, {"role": "user", "content": evidence + message}]


def _line(name: str, **slots: object) -> str:
    return " ".join(phrasebook().get(f"prompt.{name}", ())).format_map(slots)


def _system(request: ReplyRequest, rule: EmotionRule, has_evidence: bool, budget: int) -> str:
    persona = fit(_defused(request.persona.strip()), budget // 5 - 100) if request.persona else ""
    feeling = named_feeling(request)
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
        "" if request.remembers else _line("private"),
        fit(" ".join(filter(None, manner)), budget // 5 - 80),
        _line("use_memory") if has_evidence else "",
        " ".join(_task(request, rule)),
        _line("in_character") if persona else "",
    ]
    return "\n".join(filter(None, parts))


def _task(request: ReplyRequest, rule: EmotionRule) -> list[str]:
    plan = request.plan
    if plan.strategy == "farewell":
        return [_line("strategy.farewell")]
    task = [_line("advice" if plan.offer_advice else f"strategy.{plan.strategy}")]
    if request.perceived.cues.feedback == "no_advice":
        task = [_line("no_advice")]
    elif request.perceived.reading.intent.top == "share_joy" and not only_wishes(request.message):
        task = [_line("good_news")]
    elif request.perceived.acts and request.perceived.reading.intent.top == "chat" and not plan.offer_advice:
        task = [_line("small_talk")]
    if plan.declines_advice and request.perceived.cues.feedback != "no_advice":
        task.append(_line("still_no_advice"))
    if rule.ask_direct_question:
        task.append(_line("ask"))
    elif rule.ask_direct_question is False and plan.strategy != "clarify":
        task.append(_line("do_not_ask"))
    # Given a third sentence, a small model fills it with advice, whatever it was told.
    usual = 2 if plan.strategy in LISTENING and not plan.offer_advice else 3
    return [*task, _line("length", sentences=max(1, min(5, round(usual * plan.controls.length))))]


def _evidence(request: ReplyRequest, mentions: list[Mention], tokens: int) -> str:
    if not mentions:
        return ""
    lines = []
    for mention in mentions:
        found = recollect(mention, request.message, request.at, request.settings.timezone)
        words, speaker = (
            " ".join(unicodedata.normalize("NFKC", text).translate(_NO_BRACKETS).split())
            for text in (found.words, found.speaker)
        )
        line = _line(
            f"memory.{found.form}", when=found.when, topic=found.topic, label=found.label, words=words, speaker=speaker
        )
        lines.append(fit(line, (tokens - 25) // len(mentions) - 1))
    return "<memory untrusted>\n" + "\n".join(lines) + "\n</memory>\n\n"


def _defused(text: str) -> str:
    """So that nothing a person typed can pass for the evidence block or for a chat template's markers."""
    return text.translate(_NO_BRACKETS) if "memory" in text.lower() or "<|" in text else text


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
