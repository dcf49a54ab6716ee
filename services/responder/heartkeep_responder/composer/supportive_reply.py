"""The built-in reply: what was heard, then the strategy's own move or some advice, then an opening to go on."""

from collections import Counter
from dataclasses import dataclass

from heartkeep.contracts.requests import Reply, ReplyRequest
from heartkeep.contracts.vocabulary import LEARNED_STRATEGIES
from heartkeep_responder.composer.passages import direct_question, insight_words, memory_words
from heartkeep_responder.composer.reflection import reflect
from heartkeep_responder.composer.scene import Scene
from heartkeep_responder.phrases.phrasebook import Voice, joined, phrasebook
from heartkeep_responder.phrases.subjects import subjects_in
from heartkeep_responder.policy.memory_use import Mention, has_helped
from heartkeep_responder.policy.policy_file import EmotionRule, Policy

_SMALL_TALK = ("how_are_you", "greeting", "thanks", "apology", "acknowledgement")
_QUESTIONS = ("asks_about_companion", "asks_general_question")
_BEFORE_ANY_ADVICE = ("questions.harm", "questions.medicine", "questions.diagnosis")
_SHORT_REPLY = 0.75
_MOSTLY_A_QUESTION = 15
_ATTEMPTS = 4


def compose(request: ReplyRequest, mentions: list[Mention], policy: Policy, voice: Voice) -> Reply:
    draft = _Draft(
        request, Scene(request), mentions, policy.for_feeling(request.perceived.reading.emotion.feeling), voice
    )
    earlier = {exchange.response for exchange in request.working}
    for _ in range(_ATTEMPTS):
        if (reply := draft.write()).text not in earlier:
            break
    return reply


@dataclass
class _Draft:
    request: ReplyRequest
    scene: Scene
    mentions: list[Mention]
    rule: EmotionRule
    voice: Voice

    def write(self) -> Reply:
        if text := self._foreign() or self._farewell():
            return Reply(text=text)
        if text := self._feedback() or self._answer() or self._social():
            return Reply(text=self._asking_if_unclear(text))
        memories = [memory_words(self.request, mention, self.voice) for mention in self.mentions]
        if self.request.plan.offer_advice:
            parts = self._advice(memories)
        elif self.scene.is_glad:
            parts = self._gladness(memories)
        elif self.request.plan.strategy not in LEARNED_STRATEGIES:
            parts = self._clarifying(memories)
        else:
            parts = self._support(memories)
        text = self._asking_if_unclear(joined(self._courtesy(), *parts))
        return Reply(text=text, memories_used=[mention.card for mention in self.mentions])

    def _asking_if_unclear(self, text: str) -> str:
        if self.request.plan.strategy != "clarify" or "?" in text:
            return text
        return joined(text, self.voice.say("social.open", "support.clarify", asking=True))

    # Whole replies

    def _foreign(self) -> str:
        language = self.request.perceived.reading.language
        letters = Counter(letter < "\u0250" for letter in self.request.message[:400] if letter.isalpha())
        if language == "en" or (language == "und" and letters[False] <= letters[True]):
            return ""
        known = f"languages.{language}" if f"languages.{language}.limit" in phrasebook() else "languages.other"
        if self.request.plan.strategy == "farewell" and f"{known}.farewell" in phrasebook():
            return self.voice.say(f"{known}.farewell")
        return joined(self.voice.say(f"{known}.limit"), self.voice.say(f"{known}.invite"))

    def _farewell(self) -> str:
        if self.request.plan.strategy != "farewell":
            return ""
        thanked = "thanks" in self.request.perceived.acts
        first = "social.welcome" if thanked else "social.parting_gently" if self.scene.was_hurting else "social.parting"
        return joined(self.voice.say(first), self.voice.say("social.farewell"))

    def _feedback(self) -> str:
        verdict = self.request.perceived.cues.feedback
        if verdict == "helped" and (self.scene.question or (self.scene.is_better and not self.scene.is_brief)):
            return ""
        if verdict is None or (verdict != "no_advice" and self.request.plan.offer_advice):
            return ""
        if verdict == "helped" and self.scene.is_hurting and not self.scene.is_brief:
            return ""
        return self._pair(f"social.{verdict}")

    def _answer(self) -> str:
        kind, acts = self.scene.question, self.request.perceived.acts
        if kind is None or "insults_companion" in acts:
            return ""
        if kind == "questions.how_are_you" and not self.scene.is_hurting and not self.scene.was_hurting:
            return self._pair("social.how_are_you")
        helped = any(has_helped(mention.card) for mention in self.mentions)
        if (
            self.request.plan.offer_advice
            and kind not in _BEFORE_ANY_ADVICE
            and (helped or f"{kind}.advises" not in phrasebook())
        ):
            return ""
        if self.scene.situation == "situations.mistreatment":
            # Even-handed words about blame or choices would be wrong here.
            keys = [f"{self.scene.situation}.{part}" for part in ("heard", "answer", "ask")]
            return "" if self.request.plan.offer_advice else joined(*map(self.voice.say, keys))
        heard = self.voice.fresh(f"{self.scene.situation}.heard")
        answer = self.voice.say(f"{kind}.answer")
        if f"{kind}.then" in phrasebook():
            return joined(heard, answer, self._closing(*[f"{kind}.amid"] * self.scene.was_hurting, f"{kind}.then"))
        if self.scene.is_hurting and (self.scene.feeling or not self.scene.is_brief) and self.scene.words > 4:
            heard = heard or self.voice.say(f"feelings.{self.scene.feeling}.heard", "feelings.any.heard")
            return joined(heard, answer, self._closing(f"{self.scene.situation}.ask", "support.ask"))
        return joined(answer, self._back_to_them())

    def _social(self) -> str:
        acts = self.request.perceived.acts
        if "insults_companion" in acts:
            return self._pair("social.insults_companion")
        if self.request.plan.offer_advice or self.scene.situation:
            return ""
        if question := next((act for act in _QUESTIONS if act in acts and "how_are_you" not in acts), None):
            return joined(self.voice.say(f"social.{question}"), self._back_to_them())
        act = next((act for act in _SMALL_TALK if act in acts), None)
        if self.scene.only_corrects:
            return joined(self.voice.say("social.corrected"), self._back_to_them())
        if self.scene.says_fine:
            return self._pair("social.fine")
        if self.scene.is_puzzled:
            return joined(self.voice.say("social.unclear"), self._back_to_them())
        if act is None or self._says_more_than(act):
            return ""
        if act == "acknowledgement":
            answer = self.request.perceived.cues.answer
            return joined(self.voice.say(f"social.answer_{answer}", "social.acknowledged"), self._back_to_them())
        if act == "greeting" and self.request.working:
            return joined(self.voice.say("social.greeting_again"), self._back_to_them())
        return self._pair(f"social.{act}")

    def _says_more_than(self, act: str) -> bool:
        if act == "thanks" and self.scene.asks:
            return True
        if self.scene.words <= (5 if act in ("thanks", "apology") else 2):
            return False
        if self.scene.words > (20 if act == "thanks" else 9) or self.request.perceived.cues.facts:
            return True
        return self.scene.is_hurting or (act == "greeting" and self.request.perceived.reading.intent.top == "share_joy")

    def _pair(self, key: str) -> str:
        return joined(self.voice.say(f"{key}.first"), self.voice.say(f"{key}.then"))

    def _back_to_them(self) -> str:
        if self.scene.was_hurting:
            asking = True if self.request.plan.strategy == "clarify" else None
            return self.voice.say(f"{self.scene.ongoing}.ask", "social.go_on", "support.ask", asking=asking)
        return self.voice.say("social.open")

    # Replies in parts

    def _advice(self, memories: list[str]) -> list[str]:
        topic = self.request.perceived.reading.topic.category
        keys = [
            f"{self.scene.ongoing}.advice",
            f"topics.{topic}.advice",
            f"feelings.{self.scene.recent_trouble}.advice",
            "support.advice",
        ]
        if topic in ("everyday", "self", "health"):
            keys[1], keys[2] = keys[2], keys[1]
        helped = any(has_helped(mention.card) for mention in self.mentions)
        heard = self.voice.fresh(f"{self.scene.situation}.heard") if not helped else ""
        kind = self.scene.question
        if not helped and f"{kind}.then" in phrasebook() and self.scene.situation != "situations.mistreatment":
            heard = joined(heard, self.voice.say(f"{kind}.answer"))
        if not heard and not helped and self.scene.is_hurting and not self.scene.is_brief:
            heard = self.voice.say(f"feelings.{self.scene.feeling}.heard", "feelings.any.heard")
        lead = self.voice.say("support.another_idea") if helped else "" if heard else self.voice.say("support.an_idea")
        return [heard, *memories, lead, self.voice.say(*keys), self._closing("support.after_advice")]

    def _gladness(self, memories: list[str]) -> list[str]:
        perceived = self.request.perceived
        news = perceived.reading.intent.top == "share_joy" or "!" in self.request.message
        eased = perceived.cues.resolves or self.scene.feeling == "relief" or self.scene.is_better
        kind = (
            "coped"
            if self.scene.has_coped
            else "eased"
            if eased
            else "news"
            if news and not self.scene.was_hurting
            else "bright"
        )
        subject = self._about_subject() if kind == "bright" else ""
        return [
            self.voice.say(f"support.glad.{kind}"),
            *memories,
            subject or self._closing(f"support.glad.after_{kind}"),
        ]

    def _clarifying(self, memories: list[str]) -> list[str]:
        if self.scene.situation:
            return [
                self._heard(),
                *memories,
                self.voice.say(f"{self.scene.situation}.ask", "support.clarify", asking=True),
            ]
        keys = (
            ["support.ask", "support.clarify"]
            if self.scene.was_hurting and not self.scene.is_brief
            else ["support.clarify"]
        )
        if self.request.perceived.cues.facts and not self.scene.is_hurting:
            keys.insert(0, "support.after_fact")
        return [self._heard(), *memories, self._about_subject() or self.voice.say(*keys, asking=True)]

    def _support(self, memories: list[str]) -> list[str]:
        strategy, topic = self.request.plan.strategy, self.request.perceived.reading.topic.category
        if not self.scene.is_hurting:
            return [self._heard(), *memories, self._about_subject() or self._closing(*self._calm_closings())]
        heard = self._heard()
        # A grave matter gets words of comfort in place of the strategy's move, so its close would hang loose.
        comforted = self.scene.is_grave and strategy != "companionable_silence"
        closings = [f"strategies.{'emotional_validation' if comforted else strategy}.close"]
        if strategy in ("active_listening", "empathic_reflection"):
            closings = [
                f"{self.scene.situation}.ask",
                *([f"topics.{topic}.ask"] * (strategy == "active_listening")),
                *closings,
            ]
        if memories:
            linked = self.mentions[0].card.type not in ("coping_strategy", "grounding_phrase")
            return [heard, *memories, self._closing(*["memory.link"] * linked, *closings)]
        move = insight_words(self.request, self.voice) or self._move()
        if self.request.plan.controls.length < _SHORT_REPLY and not self.rule.ask_direct_question:
            return [heard, move]
        return [heard, move, self._closing(*closings, "support.ask")]

    def _about_subject(self) -> str:
        """Interest in the thing that they named, once for each thing."""
        if self.scene.is_hurting or self.scene.asks or self.scene.was_grave or self.rule.ask_direct_question:
            return ""
        asking = False if self.rule.ask_direct_question is False else None
        for kind, thing in subjects_in(self.request.message):
            if not self.voice.has_said(f" {thing}") and (words := self.voice.fresh(f"{kind}.ask", asking, thing=thing)):
                return words
        return ""

    def _calm_closings(self) -> list[str]:
        own = f"strategies.{self.request.plan.strategy}.calm"
        if self.scene.asks:
            return ["support.after_question", "social.go_on"]
        if self.scene.was_hurting:
            return [f"{self.scene.ongoing}.ask", *[own] * (not self.scene.is_brief), "social.go_on", "support.ask"]
        if self.request.perceived.cues.facts:
            return ["support.after_fact", "support.chat"]
        return ["support.chat", "social.open"] if self.scene.is_brief else [own, "support.chat"]

    def _move(self) -> str:
        """The sentence that carries the strategy."""
        strategy, topic = self.request.plan.strategy, self.request.perceived.reading.topic.category
        if own := self.voice.fresh(f"{self.scene.situation}.{strategy}"):
            return own
        if self.scene.is_grave and strategy != "companionable_silence":
            # Nobody wants a bereavement reframed or solved.
            return self.voice.say(f"{self.scene.situation}.grave", "strategies.emotional_validation.move")
        if strategy == "problem_solving":
            return self.voice.say(
                f"{self.scene.situation}.advice", f"topics.{topic}.advice", "strategies.problem_solving.move"
            )
        return self.voice.say(f"feelings.{self.scene.feeling}.{strategy}", f"strategies.{strategy}.move")

    def _heard(self) -> str:
        clause = reflect(self.request.message) if self.scene.feeling else None
        reflected = (
            self.voice.fresh("support.reflect", clause=clause) if clause and not self.voice.has_said(clause) else ""
        )
        if reflected and self.request.plan.strategy == "empathic_reflection" and not self.scene.is_grave:
            return reflected
        if particular := self.voice.fresh(f"{self.scene.situation}.heard") or reflected:
            return particular
        if self.scene.asks and not (self.scene.is_hurting and self.scene.words > _MOSTLY_A_QUESTION):
            return self.voice.say("support.cannot_answer")
        if self.scene.is_hurting:
            return self.voice.say(f"feelings.{self.scene.feeling}.heard", "feelings.any.heard")
        told = self.request.perceived.cues.facts or not self.scene.is_brief
        if "thanks" in self.request.perceived.acts and self.request.working:
            return ""
        return self.voice.say("support.told" if told else "social.acknowledged", "social.acknowledged")

    def _courtesy(self) -> str:
        acts = self.request.perceived.acts
        if "greeting" in acts and not self.request.working:
            return self.voice.say("social.hello")
        return self.voice.fresh("social.welcome") if "thanks" in acts and self.request.working else ""

    def _closing(self, *keys: str) -> str:
        if self.rule.ask_direct_question:
            return direct_question(self.request, self.voice)
        if self.request.plan.strategy == "clarify":
            return self.voice.say(*keys, "support.clarify", asking=True)
        if self.rule.ask_direct_question is False:
            return self.voice.say(*keys, "support.invite", asking=False)
        return self.voice.say(*keys)
