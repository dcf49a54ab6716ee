"""What one turn's reply may not do, whichever model writes it."""

from dataclasses import dataclass

from heartkeep.contracts.briefing import Known
from heartkeep.contracts.own_reply import Terms
from heartkeep.contracts.requests import ReplyRequest
from heartkeep.text.words import has_word
from heartkeep_responder.briefing.sections import the_lost
from heartkeep_responder.composer.scene import Scene
from heartkeep_responder.llm import echoes, guidance
from heartkeep_responder.llm.reply_checks import is_advice
from heartkeep_responder.phrases.phrasebook import asks
from heartkeep_responder.policy.memory_use import declines_advice, wants_advice


def terms_of(request: ReplyRequest) -> Terms:
    scene, plan = Scene(request), request.plan
    asked = wants_advice(request) or scene.cues.question or scene.cues.asks
    asked = asked or "asks_general_question" in request.perceived.acts
    # While risk is watched, a nudge towards help is left in.
    listens = plan.strategy in (*guidance.LISTENING, "farewell") and plan.risk.level == "none"
    return Terms(
        language=request.perceived.reading.language,
        risk=plan.risk if plan.risk.leads_reply else None,
        is_farewell=plan.strategy == "farewell",
        remembers=request.remembers,
        no_questions=plan.strategy == "farewell" or "questions" in scene.declined,
        no_advice=declines_advice(request),
        only_listens=listens and not asked,
        is_on_a_left_subject=request.recalled.is_left_alone,
        may_name_the_lost=bool(request.recalled.answer) or scene.is_delicate,
    )


@dataclass(frozen=True)
class Bounds:
    terms: Terms
    known: Known
    message: str

    @property
    def their_words(self) -> str:
        return "\n".join([self.message, *(exchange.message for exchange in self.known.session)])

    def crossed_by(self, sentence: str) -> str | None:
        """Where the protocol leads, it asks the questions and gives the advice."""
        terms = self.terms
        if (terms.no_questions or terms.risk) and asks(sentence):
            return "asks a question where none is wanted"
        if (terms.no_advice or terms.risk) and is_advice(sentence):
            return "gives advice where none is wanted"
        barred = [one for one in self.known.subjects_to_leave if not echoes.names_any(self.message, [one])]
        if not terms.is_on_a_left_subject and echoes.names_any(sentence, barred):
            return "raises a subject that they asked to leave alone"
        lost = the_lost(self.known)
        is_open = terms.may_name_the_lost or any(has_word(self.their_words, word) for word in lost)
        return "raises someone they have lost" if not is_open and any(has_word(sentence, w) for w in lost) else None

    def strays(self, sentence: str) -> bool:
        """From the guidance, which is no harm in itself."""
        return self.terms.only_listens and is_advice(sentence)
