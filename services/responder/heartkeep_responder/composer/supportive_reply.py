"""The built-in reply: what was heard, perhaps one thing more, and room to go on. It says less when it knows less."""

from dataclasses import dataclass, field

from heartkeep.contracts.cards import Card
from heartkeep.contracts.requests import Reply, ReplyRequest
from heartkeep_responder.composer.passages import insight_words, memory_words, required_question
from heartkeep_responder.composer.recollection import may_quote
from heartkeep_responder.composer.scene import LOW, UNEASY, Scene
from heartkeep_responder.phrases.phrasebook import Voice, asks, joined
from heartkeep_responder.policy.memory_use import REMEDIES, Mention, wants_advice
from heartkeep_responder.policy.policy_file import EmotionRule, Policy, least

_SHORT_REPLY = 0.75
_SURE_CHANGE = 0.7
_MANY_KEYWORDS = 4
_BEFORE_ANY_ADVICE = ("harm", "medicine", "diagnosis", "professional_help", "decision")
_EVEN_HANDED = ("blame", "decision", "their_mind", "opinion", "normal")
_NEEDS_NO_SYMPATHY = ("present", "name", "privacy", "abilities", "puzzled")


def compose(request: ReplyRequest, mentions: list[Mention], policy: Policy, voice: Voice) -> Reply:
    if request.plan.strategy == "farewell":
        return Reply(text=joined(voice.fresh("social.parting"), voice.say("social.farewell")))
    scene, rule = Scene(request), policy.for_feeling(request.perceived.reading.emotion.feeling)
    draft = _Draft(request, scene, mentions, rule, voice)
    text = joined(*draft.parts())
    if not asks(text):
        text = joined(text, required_question(scene, rule, voice))
    return Reply(text=text, memories_used=draft.used)


@dataclass
class _Draft:
    request: ReplyRequest
    scene: Scene
    mentions: list[Mention]
    rule: EmotionRule
    voice: Voice
    used: list[Card] = field(default_factory=list)

    def parts(self) -> list[str]:
        if whole := self._reaction() or self._answer() or self._small_talk():
            return whole
        if wants_advice(self.request):
            return self._advice()
        # "My husband died in March, you know?" tells more than it asks.
        if self.scene.cues.asks and not (self.scene.is_glad or self.scene.is_grave or self.scene.cues.facts):
            return self._unanswerable()
        if self.scene.is_hurting:
            return [self._courtesy(), *self._support()]
        if self.scene.is_glad and "positivity" not in self.voice.declined:
            return [self._courtesy(), *self._gladness()]
        return [self._courtesy(), *self._acknowledgement()]

    def _reaction(self) -> list[str]:
        """To what they say of the companion."""
        cues, scene, say = self.scene.cues, self.scene, self.voice.say
        if wants_advice(self.request):
            return []
        if cues.feedback == "no_advice" or cues.refuses_advice:
            return [say("social.no_advice"), self._heard() if scene.trouble else "", self.voice.fresh("room.gentle")]
        if scene.is_grave:
            return []
        if "insults_companion" in self.request.perceived.acts:
            return [say("social.insults_companion"), self._closing("ask.repair", room="room.repair")]
        if cues.feedback == "did_not_help" and self.request.working:
            return [say("social.did_not_help"), self._closing("ask.repair", room="room.repair")]
        if cues.feedback == "helped" and self.request.working and not (scene.is_hurting or scene.is_delicate):
            return [say("social.helped"), self._after_thanks()]
        return []

    def _answer(self) -> list[str]:
        kind, scene = self.scene.cues.question, self.scene
        if scene.trouble == "mistreatment" and kind in _EVEN_HANDED:
            return [self.voice.say("comfort.mistreatment"), self._closing("ask.mistreatment", room="room.gentle")]
        if kind is None or (wants_advice(self.request) and kind not in _BEFORE_ANY_ADVICE):
            return []
        if not (answer := self.voice.say(f"questions.{kind}")):
            return []
        if kind in ("may_talk", "help", *_NEEDS_NO_SYMPATHY):
            return [answer]
        return self._answered_with(answer)

    def _unanswerable(self) -> list[str]:
        """A question asked in pain is a cry, which it would be cold to ask them to reword."""
        scene = self.scene
        if scene.is_hurting or scene.is_delicate or scene.recent_pain:
            heard = self._heard() if scene.is_heavy or scene.trouble else ""
            return [heard, self.voice.say("questions.unknown"), self._closing(room="room.gentle")]
        return [self.voice.say("questions.unclear")]

    def _answered_with(self, answer: str) -> list[str]:
        scene = self.scene
        heard = self._heard() if scene.is_heavy or (scene.is_hurting and scene.trouble) else ""
        # Someone in pain has already said why they ask.
        return [heard, answer, self._closing(*["ask.after_question"] * (not heard), room="room.gentle")]

    def _after_thanks(self) -> str:
        """An offer to leave it there would show the door to someone who is still low."""
        return self._closing(room="room.after_pain" if self.scene.was_hurting else "room.after_thanks")

    def _small_talk(self) -> list[str]:
        """Only when the message holds nothing that matters more."""
        acts, scene, say = self.request.perceived.acts, self.scene, self.voice.say
        if wants_advice(self.request) or scene.is_hurting or scene.is_grave or scene.cues.situation:
            return []
        for act in ("how_are_you", "asks_about_companion", "asks_general_question"):
            if act in acts:
                turn_back = act == "how_are_you" and not self.request.working
                return [say(f"social.{act}"), self._closing("ask.start", room="room.start") if turn_back else ""]
        if scene.cues.facts:
            return []
        if "greeting" in acts:
            return [say("social.greeting"), self._closing("ask.start", room="room.start")]
        if "thanks" in acts:
            return [say("social.thanks"), self._after_thanks()]
        if "apology" in acts:
            return [say("social.apology"), self._closing(room="room.plain")]
        if "acknowledgement" in acts:
            return [say("heard.okay", "heard.brief"), self._closing("ask.anything", room="room.no_pressure")]
        return [say("social.cannot_answer")] if scene.cues.possible_request and not scene.is_glad else []

    def _advice(self) -> list[str]:
        scene, voice = self.scene, self.voice
        heard = self._heard() if scene.is_hurting else ""
        if scene.trouble == "grief":
            return [heard, voice.say("advice.grief", "comfort.grief"), self._closing(room="room.gentle")]
        keys, topic = [f"advice.{scene.trouble}"], self.request.perceived.reading.topic.category
        if scene.is_delicate:
            keys.append("advice.gentle")
        elif scene.is_hurting or scene.recent_pain:
            by_feeling = f"advice.{scene.feeling if scene.is_hurting else scene.recent_pain}"
            keys += [by_feeling] * (topic in ("self", "everyday")) + [f"advice.topics.{topic}", "advice.any"]
        else:
            keys += [f"advice.topics.{topic}", "advice.practical"]
        idea = voice.fresh(*keys) or voice.say("advice.no_more")
        return [heard, self._memory(), idea, self._closing("ask.after_advice", room="room.after_advice")]

    def _support(self) -> list[str]:
        scene, voice, strategy = self.scene, self.voice, self.request.plan.strategy
        heard = self._heard()
        if scene.is_grave:
            comfort = voice.fresh(f"comfort.{scene.trouble}") if scene.is_heavy else ""
            return [heard, comfort, self._closing(f"ask.{scene.trouble}", "ask.gentle", room="room.gentle")]
        more = self._memory() or insight_words(scene, voice)
        if not more and scene.is_heavy and not self._just_comforted:
            own = [] if scene.is_delicate else [f"comfort.{scene.trouble}", f"strategies.{strategy}.move"]
            more = voice.fresh(*own, "strategies.emotional_validation.move")
        if more and self.request.plan.controls.length < _SHORT_REPLY:
            return [heard, more]
        if scene.is_delicate:
            return [heard, more, self._closing("ask.gentle", room="room.gentle")]
        if strategy == "companionable_silence":
            return [heard, more or self._closing(room="room.gentle")]
        # On a mild message the strategy is only offered, never carried out.
        offer = "" if more or self._must_ask else voice.fresh(f"strategies.{strategy}.offer")
        questions = ["ask.hurting"] * scene.is_heavy + ["ask.mild"]
        room = "" if more else "room.gentle" if scene.is_heavy else "room.plain"  # Three comforts running sound rote.
        return [heard, more, offer or self._closing(*questions, room=room)]

    def _gladness(self) -> list[str]:
        scene = self.scene
        if scene.cues.situation == "better" or scene.cues.resolves:
            return [self.voice.say("glad.eased", "glad.quiet"), self._closing("ask.eased", room="room.plain")]
        if scene.was_hurting:
            return [self.voice.say("glad.quiet"), self._closing(room="room.plain")]
        news = ["glad.news"] * (scene.cues.situation == "good_news")
        return [self.voice.say(*news, "glad.warm", "glad.quiet"), self._closing("ask.glad", room="room.glad")]

    def _acknowledgement(self) -> list[str]:
        scene, voice, facts = self.scene, self.voice, self.scene.cues.facts
        full = bool(facts) or len(self.request.perceived.reading.topic.keywords) >= _MANY_KEYWORDS
        if scene.is_grave or (scene.is_delicate and any(fact.attribute == "health" for fact in facts)):
            return [voice.say("heard.tender", "heard.soft"), self._closing(room="room.gentle")]
        if scene.is_delicate or scene.recent_pain or scene.emotion.valence <= UNEASY:
            heard = voice.say(*["heard.told"] * bool(facts), "heard.soft", "heard.told")
            # "What else is going on?" would brush past a blow.
            return [heard, self._closing(*["ask.plain"] * (not scene.is_delicate), room="room.plain")]
        if scene.cues.unreal:
            return [voice.say("heard.unreal", "heard.brief"), self._closing("ask.plain", room="room.plain")]
        if any(fact.attribute == "off" or fact.changes >= _SURE_CHANGE for fact in facts):
            return [voice.say("heard.update", "heard.told"), self._closing("ask.plain", room="room.plain")]
        heard = voice.say("heard.told", "heard.brief") if full else voice.say("heard.brief", "heard.soft")
        about = [f"ask.about.{fact.attribute}" for fact in reversed(facts)]
        return [heard, self._memory(), self._closing(*about, "ask.plain", room="room.plain")]

    def _heard(self) -> str:
        """Sympathy, as particular as the reading is sure. A situation is named once in a session."""
        scene = self.scene
        if not scene.is_hurting:
            return ""
        particular = [f"situations.{scene.trouble}", *[f"feelings.{scene.feeling}"] * (not scene.is_delicate)]
        general = ["heard.heavy", "heard.mild"] if scene.is_heavy or scene.is_grave else ["heard.mild"]
        return self.voice.fresh(*particular) or self.voice.say(*general, "heard.soft")

    def _courtesy(self) -> str:
        acts = self.request.perceived.acts
        if "greeting" in acts and not self.request.working:
            return self.voice.say("social.greeting")
        return self.voice.fresh("social.apology") if "apology" in acts and not self.scene.is_grave else ""

    def _memory(self) -> str:
        helpful = [shown for mention in self.mentions if (shown := self._if_it_helps(mention))]
        self.used = [mention.card for mention in helpful]
        return joined(*dict.fromkeys(memory_words(self.request, mention, self.voice) for mention in helpful))

    def _if_it_helps(self, mention: Mention) -> Mention | None:
        """A remedy when one is needed, a plan that they come back to, or, without its words, a trouble that recurs."""
        card, scene = mention.card, self.scene
        if card.type in REMEDIES:
            # Words that they kept for a bad moment need less of one than a technique does.
            needed = (scene.is_hurting if card.exact_value else scene.is_heavy) and not scene.is_delicate
            wanted = needed or wants_advice(self.request)
            return mention if wanted and (card.exact_value or may_quote(card)) else None
        if scene.is_delicate or card.exact_value:
            return None
        raised = any(found.raised_by_user for found in self.request.recalled.candidates if found.card.id == card.id)
        if raised and card.type in ("follow_up_intent", "user_goal") and may_quote(card):
            return mention
        same_topic = card.topic == self.request.perceived.reading.topic.category != "everyday"
        if scene.is_hurting and card.emotion.valence <= LOW and (raised or same_topic):
            return Mention(card, least(mention.detail, "topic_only" if same_topic else "vague"))
        return None

    @property
    def _just_comforted(self) -> bool:
        """A comforting line in every reply sounds rote."""
        keys = [f"strategies.{self.request.plan.strategy}.move", "strategies.emotional_validation.move"]
        return any(self.voice.has_said(turn.response, *keys) for turn in self.request.working[-1:])

    @property
    def _must_ask(self) -> bool:
        required = bool(self.rule.ask_direct_question) or self.request.plan.strategy == "clarify"
        return required and "questions" not in self.voice.declined

    def _closing(self, *questions: str, room: str) -> str:
        """A question only after a reply that had none, and no line that was said before."""
        if self._must_ask:
            return (
                "" if self.rule.ask_direct_question else self.voice.fresh(*(q for q in questions if q != "ask.plain"))
            )
        just_asked = any(asks(turn.response) for turn in self.request.working[-1:])
        return self.voice.fresh(*() if just_asked else questions, room)
