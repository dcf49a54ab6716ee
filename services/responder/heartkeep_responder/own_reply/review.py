"""An app's reply, less each sentence that may not be said, and with what it owes."""

import re
from collections.abc import Sequence

from heartkeep.contracts.requests import Reviewed, ReviewRequest
from heartkeep.text.sentences import split_sentences
from heartkeep_responder.composer.recollection import recollect
from heartkeep_responder.llm import echoes
from heartkeep_responder.llm.bounds import Bounds
from heartkeep_responder.llm.reply_checks import Checker
from heartkeep_responder.own_reply.obligations import owed, steady_voice
from heartkeep_responder.phrases.phrasebook import joined
from heartkeep_responder.policy.memory_use import Mention


def review(request: ReviewRequest, protocol: str) -> Reviewed:
    terms, voice, known = request.terms, steady_voice(request.terms), request.known
    sentences = owed(terms, protocol, request.safety_plan)
    values = [card for card in request.cards if card.id in terms.value_ids and card.exact_value]
    # Where the protocol leads, its words end the reply whole and in order, wherever the app put them.
    own = _without(request.text, sentences) if terms.risk else request.text
    bounds, told = Bounds(terms, known, request.message), [*request.cards, *(one.card for one in known.cards)]
    given = "\n".join([bounds.their_words, *sentences, *(f"{card.text} {card.exact_value or ''}" for card in told)])
    checker = Checker(request.message, terms.is_farewell, terms.remembers, given, bool(terms.risk), minds_form=False)
    theirs = [*sentences, *(str(card.exact_value) for card in values)]
    kept, problems = [], []
    for sentence in split_sentences(own):
        words = "" if any(sentence.strip() in one for one in theirs) else _without(sentence, theirs)
        if fault := words.strip() and (checker.fault(words) or bounds.crossed_by(words)):
            problems.append(fault)
        else:
            kept.append(sentence)
    text = "".join(kept).strip()
    missing = [
        *(
            recollect(Mention(card, "exact_value"), "", known.at, known.timezone, voice).said(voice)
            for card in values
            if not _gives(text, str(card.exact_value))
        ),
        *(sentence for sentence in sentences if sentence not in text),
    ]
    lacks_a_value = not all(_gives(request.text, str(card.exact_value)) for card in values)
    if lacks_a_value or any(sentence not in request.text for sentence in sentences):
        problems.append("lacks what it must include")
    elif not (text or missing or problems):
        problems.append("has no words")
    response = joined(text, *missing) or voice.say("heard.soft")
    is_as_sent = not problems and response.split() == request.text.split()
    return Reviewed(
        response=request.text if is_as_sent else response,
        problems=list(dict.fromkeys(problems)),
        follows_guidance=not (problems or any(map(bounds.strays, kept))),
        echoed=echoes.echoed(response, echoes.briefed(known), bounds.their_words),
    )


def _without(text: str, parts: Sequence[str]) -> str:
    for part in parts:
        text = text.replace(part, "")
    return text


def _gives(text: str, value: str) -> bool:
    """Not as a part of a longer word or number."""
    return re.search(rf"(?<![0-9A-Za-z]){re.escape(value)}(?![0-9A-Za-z])", text) is not None
