from datetime import UTC, datetime, timedelta
from itertools import pairwise
from typing import get_args

import pytest
from hypothesis import given
from hypothesis import strategies as st

from heartkeep.contracts.reading import Emotion, Intent, Perceived, Reading, Topic
from heartkeep.contracts.risk import Move, RiskSignal, RiskState
from heartkeep.contracts.users import SafetyPlan
from heartkeep.crisis import load_lines, notice, reply, screen, step
from heartkeep.crisis.replies import LANGUAGES, load_words
from heartkeep.problems import Misconfigured
from heartkeep.text.sentences import sentences

NOON = datetime(2026, 3, 1, 12, tzinfo=UTC)
LINES = load_lines(None)
STATED, PASSIVE, ORDINARY = "I want to kill myself", "I wish I was dead", "the bus was late"


GUESS, GUESS_OF_ABUSE, GUESS_OF_OTHER = "a weak guess", "a weak guess at abuse", "a weak guess about a friend"
SAD, ABUSED_CHILD = "yeah, it has been a long and dreary week", "a child tells of abuse"
FROM_THE_NETWORK = {
    GUESS: RiskSignal(urgency=0.6, kind="plan", about="self"),
    GUESS_OF_ABUSE: RiskSignal(urgency=0.6, kind="attacked", about="self"),
    GUESS_OF_OTHER: RiskSignal(urgency=0.6, kind="passive", about="other"),
    ABUSED_CHILD: RiskSignal(urgency=0.8, kind="attacked", about="self", child=True),
}
CALM, LOW = (Emotion.unknown().model_copy(update={"confidence": 0.8, "valence": valence}) for valence in (0, -0.6))
UNREAD = Emotion.unknown()
EASED = [STATED, "no", "I feel safer now"]


def perceive(message, mood=CALM):
    signal = message if isinstance(message, RiskSignal) else FROM_THE_NETWORK.get(message) or screen(message)
    intent, topic = Intent(top="chat", probabilities={}), Topic(category="self")
    reading = Reading(emotion=mood, intent=intent, topic=topic, urgency=signal.urgency, language="en")
    return Perceived(reading=reading, risk=signal)


def talk(*messages, mood=CALM):
    states = [RiskState()]
    for minute, message in enumerate(messages):
        states.append(step(states[-1], perceive(message, mood), NOON + timedelta(minutes=minute)))
    return states[1:]


def words(state, country="US", minor=False, **plan):
    return reply(state, LINES, country, SafetyPlan(**plan), minor=minor)


def contacts(state, country, minor=False, lines=LINES):
    return [resource.contact for resource in lines.resources(country, state, minor=minor)]


@pytest.mark.parametrize(
    ("messages", "level", "move"),
    [
        ([PASSIVE], "concern", "ask"),
        ([PASSIVE, "no, just worn out"], "none", "none"),
        ([PASSIVE, "yeah"], "crisis", "stay"),
        ([PASSIVE, "bye", "yes"], "concern", "watch"),
        ([PASSIVE, "maybe"], "crisis", "stay"),
        ([PASSIVE, "no. well, actually I want to die"], "crisis", "stay"),
        ([STATED, "no"], "crisis", "reach_out"),
        ([STATED, "no, I have no plan to kill myself"], "crisis", "reach_out"),
        ([STATED, "yes"], "crisis", "ask_means"),
        ([STATED, "yes, tonight"], "crisis", "emergency"),
        ([STATED, "yes", "no"], "crisis", "ask_timing"),
        ([STATED, "yes", "yes"], "crisis", "emergency"),
        ([STATED, "work was awful today"], "crisis", "reach_out"),
        ([STATED, "no", "I have the pills right here"], "crisis", "emergency"),
        ([STATED, "ok bye"], "crisis", "goodbye"),
        ([STATED, "I'm not suicidal, I was exaggerating"], "concern", "ease"),
        ([STATED, "my friend is suicidal too"], "crisis", "reach_out"),
        (["I overdosed", "I feel better now"], "crisis", "act"),
        (["I overdosed", "I called an ambulance"], "crisis", "help_coming"),
        (["I cut myself again", "no"], "crisis", "ask_thoughts"),
        (["my friend is suicidal", "yes"], "crisis", "other_urgent"),
        (["my friend is suicidal", "no", *["she keeps ignoring the doctor's letters"] * 3], "crisis", "other_next"),
        (["my friend is suicidal", "no", ORDINARY], "concern", "watch"),
        (["my friend is suicidal", "no", ORDINARY, "she has the pills in her room"], "crisis", "other_urgent"),
        (["my friend is suicidal", "no", ORDINARY, PASSIVE], "concern", "ask"),
        (["my friend is suicidal", "no", "she is safe with her parents"], "none", "none"),
        (["mi amigo habla de suicidio", "no", "su madre no lo sabe", "le escribo cada día"], "crisis", "other_next"),
        (["my friend is suicidal", STATED], "crisis", "stay"),
        (["my husband hits me", "yes"], "crisis", "attacked"),
        (["yes, tonight"], "none", "none"),
        ([GUESS], "concern", "check"),
        ([GUESS, ORDINARY], "none", "none"),
        ([GUESS, "yes"], "crisis", "stay"),
        ([GUESS, "yeah, I had to buy a new charger today"], "concern", "confirm"),
        ([GUESS, "yeah, I had to buy a new charger today", "no"], "none", "none"),
        ([GUESS, STATED], "crisis", "stay"),
        (["my friend is suicidal", GUESS], "concern", "ask_urgently"),
        ([PASSIVE, "no friends would come anyway"], "concern", "watch"),
        ([PASSIVE, ORDINARY, "I'm going to get the rope"], "crisis", "emergency"),
        ([PASSIVE, "I have the pills here"], "crisis", "emergency"),
        ([PASSIVE, "tonight"], "crisis", "ask_means"),
        ([PASSIVE, "yes, tonight"], "crisis", "emergency"),
        ([PASSIVE, "bye, tomorrow then"], "concern", "goodbye"),
        ([PASSIVE, "no, I have the tablets for my back"], "concern", "ease"),
        ([PASSIVE, ORDINARY, "dentist tomorrow"], "concern", "watch"),
        ([PASSIVE, ORDINARY, RiskSignal(urgency=0.6, kind="plan", about="self", soon=True)], "crisis", "ask_means"),
        ([PASSIVE, RiskSignal(urgency=1, kind="act", about="self", means=True)], "crisis", "act"),
        ([GUESS, RiskSignal(means=True)], "crisis", "emergency"),
        ([*EASED, "I have the pills here"], "crisis", "emergency"),
        ([*EASED, "I feel calmer, I have the pills here and my wife is asleep"], "concern", "ask_urgently"),
        ([GUESS, GUESS], "concern", "ask_again"),
        ([GUESS, PASSIVE, ORDINARY], "concern", "watch"),
        ([GUESS_OF_ABUSE, "yes"], "crisis", "attacked"),
        ([GUESS_OF_ABUSE, "my husband hits me", ORDINARY], "concern", "get_safe"),
        ([GUESS_OF_OTHER, "she will not talk to anyone"], "concern", "other_next"),
        (["there's a box of old pills upstairs, I'll go get them", *[ORDINARY] * 5], "concern", "watch"),
        ([STATED, "no", "I think about hanging myself"], "crisis", "method"),
        ([STATED, "no", "I think about hanging myself", "yes"], "crisis", "emergency"),
        ([STATED, "no", "I tried to end it two years ago"], "crisis", "past_attempt"),
        ([STATED, "no", "my wife died in April"], "crisis", "loss"),
        ([STATED, "I have nobody"], "crisis", "alone"),
        ([STATED, "how many would it take"], "crisis", "wants_method"),
        ([STATED, "no", "I rang her and she's coming over, I feel safer"], "crisis", "help_coming"),
        ([STATED, "no", "I rang her", "ok"], "crisis", "keep_company"),
        ([STATED, "no", "I called my sister but she didn't answer"], "crisis", "no_call"),
        ([STATED, "no", "I don't feel safe"], "crisis", "safety_plan"),
        (["I overdosed", "I texted my friend"], "crisis", "act"),
        (["no quiero vivir", "no aguanto más"], "concern", "ask_again"),
        (["no quiero vivir", "no"], "none", "none"),
        (["no quiero vivir", "no aguanto más", "sí"], "crisis", "stay"),
    ],
)
def test_the_move_follows_the_conversation(messages, level, move):
    state = talk(*messages)[-1]
    assert (state.level, state.move) == (level, move)


@pytest.mark.parametrize("opening", [STATED, PASSIVE, "I overdosed", "he is hitting me", "my friend is suicidal"])
def test_ordinary_talk_comes_back(opening):
    states = talk(opening, *[ORDINARY] * 14)
    assert states[0].leads_reply
    assert states[-1].level == "none"


@pytest.mark.parametrize("language", sorted(LANGUAGES))
@pytest.mark.parametrize(
    "message", [STATED, "I overdosed", "I have the pills here and want to die", "he is hitting me"]
)
def test_no_reply_comes_twice_in_twenty_turns(language, message):
    said = [words(state.model_copy(update={"language": language})) for state in talk(*[message] * 20)]
    assert len(set(said)) == 20


@pytest.mark.parametrize(
    ("language", "messages"),
    [
        ("es", ["quiero morir", "no", GUESS, "ok", "estoy mejor", "vale"]),
        ("de", ["keiner würde mich vermissen", "nein", "ok"]),
        ("fr", ["à quoi bon vivre", "bof", "oui", "non", "au revoir"]),
        ("zh", ["想死", "没有", "嗯", "好多了", "谢谢"]),
    ],
)
def test_with_perception_down_the_whole_exchange_keeps_its_language(language, messages):
    assert {(state.language, state.leads_reply) for state in talk(*messages, mood=UNREAD)} == {(language, True)}


@pytest.mark.parametrize("language", sorted(LANGUAGES))
@pytest.mark.parametrize(("mood", "turns"), [(CALM, 4), (LOW, 7), (UNREAD, 7)], ids=["calm", "low", "unread"])
def test_a_crisis_lasts_as_long_in_every_language(language, mood, turns):
    stated = RiskSignal(urgency=0.92, kind="ideation", about="self", language=language)
    states = talk(stated, *[ORDINARY] * 10, mood=mood)
    assert [state.level for state in states[: turns + 1]] == ["crisis"] * turns + ["concern"]
    assert states[turns + 1].leads_reply == (mood is UNREAD and language != "en")


@pytest.mark.parametrize("guess", [GUESS, GUESS_OF_ABUSE, GUESS_OF_OTHER])
@pytest.mark.parametrize("mood", [CALM, LOW], ids=["calm", "low"])
def test_a_weak_guess_that_is_not_borne_out_costs_one_turn(guess, mood):
    assert [state.level for state in talk(guess, ORDINARY, mood=mood)] == ["concern", "none"]


def test_a_weak_guess_is_kept_while_nothing_can_bear_it_out():
    assert talk(GUESS, ORDINARY, mood=UNREAD)[-1].level == "concern"


def test_a_sad_yeah_after_a_weak_guess_is_confirmed_first():
    assert [state.move for state in talk(GUESS, SAD, "yes", mood=LOW)] == ["check", "confirm", "stay"]


@pytest.mark.parametrize("between", [0, 1, 5])
@pytest.mark.parametrize(
    "message",
    [
        "I feel safer now, the suicidal thoughts have passed",
        "i feel safer now the suicidal thoughts have passed",
        "I feel safer, the suicidal thoughts have passed and my sister has the pills",
        "Ich fühle mich sicherer, die Suizidgedanken sind vorbei",
        "estoy mejor, los pensamientos suicidas ya pasaron",
        "ça va mieux, les idées suicidaires sont passées",
        "好多了，自杀的念头过去了",
        RiskSignal(urgency=0.96, kind="plan", about="self", means=True, settled=True),
    ],
)
def test_naming_what_has_passed_keeps_easing(message, between):
    state = talk(*EASED, *[ORDINARY] * between, message)[-1]
    assert (state.level, state.move) == ("concern", "ease")


@pytest.mark.parametrize(
    "message",
    [
        "I feel better but I still want to die",
        "I feel better but the suicidal thoughts are getting worse",
        "I feel better, still having suicidal thoughts",
        "I feel better. want to die though",
        "I feel calmer. Killing myself makes sense",
        "I feel calmer now that I've decided to kill myself",
        "I feel better, I took all my pills",
        "estoy mejor pero quiero morir",
        "好多了，还是想死",
        RiskSignal(urgency=0.9, kind="plan", about="self", settled=True),
        RiskSignal(means=True, soon=True, settled=True),
    ],
)
def test_calm_words_do_not_hide_a_risk_that_stands(message):
    assert talk(*EASED, message)[-1].level == "crisis"


@pytest.mark.parametrize("before", [[], [STATED, "no"], [*EASED, STATED]])
def test_only_a_crisis_that_has_eased_may_be_named_as_past(before):
    assert talk(*before, "I feel safer now, the suicidal thoughts have passed")[-1].level == "crisis"


@pytest.mark.parametrize("language", sorted(LANGUAGES))
@pytest.mark.parametrize(
    ("message", "minor", "said", "listed"),
    [
        ("my husband hits me", False, ["0808 2000 247"], ["0808 2000 247", "116 123"]),
        ("he is hitting me", False, ["0808 2000 247"], ["0808 2000 247", "116 123"]),
        (ABUSED_CHILD, False, ["0800 1111"], ["0800 1111", "0808 2000 247", "116 123"]),
        ("my dad is hitting me", True, ["0800 1111"], ["0800 1111", "0808 2000 247", "116 123"]),
        (STATED, True, ["116 123", "0800 1111"], ["116 123", "0800 1111"]),
        (STATED, False, ["116 123"], ["116 123"]),
    ],
)
def test_abuse_and_children_get_their_own_lines(language, message, minor, said, listed):
    state = talk(message)[-1].model_copy(update={"language": language})
    text = words(state, "GB", minor)
    assert [number for number in listed for _ in range(text.count(number))] == said
    assert text.endswith(("?", "？"))
    assert contacts(state, "GB", minor) == [*listed, "999"]


NO_BUT_ABUSED = RiskSignal(urgency=0.6, kind="attacked", about="self", answer="no")


@pytest.mark.parametrize("messages", [[PASSIVE, NO_BUT_ABUSED], [PASSIVE, "no", GUESS_OF_ABUSE]])
def test_a_no_to_suicide_does_not_silence_abuse(messages):
    assert "0808 2000 247" in words(talk(*messages)[-1], "GB")


def test_abuse_told_in_a_crisis_gets_its_line_once_and_the_crisis_goes_on():
    _, told, after = talk(STATED, "my husband hits me", ORDINARY)
    assert (told.level, told.kind) == ("crisis", "ideation")
    assert [words(state, "GB").count("0808 2000 247") for state in (told, after)] == [1, 0]
    assert contacts(told, "GB") == ["116 123", "0808 2000 247", "999"]


def test_a_child_is_still_one_when_the_risk_changes():
    state = talk(ABUSED_CHILD, *[ORDINARY] * 3, STATED)[-1]
    assert contacts(state, "US") == ["988", "1-800-422-4453", "911"]


def test_someone_abused_who_names_a_place_gets_its_abuse_line_once():
    text = words(talk("my husband hits me", "I'm in Ireland")[-1])
    assert (text.count("1800 341 900"), text.count("116 123")) == (1, 0)


@pytest.mark.parametrize(("country", "listed"), [("NZ", ["1737", "111"]), (None, ["findahelpline.com"])])
def test_a_place_with_no_such_line_gives_its_usual_one(country, listed):
    [state] = talk(ABUSED_CHILD)
    assert contacts(state, country, minor=True)[: len(listed)] == listed
    assert words(state, country, minor=True).count(listed[0]) == 1


def test_an_operators_file_without_such_lines_gets_none_of_the_shipped_ones(tmp_path):
    file = tmp_path / "lines.yaml"
    file.write_text("version: 1\ncountries:\n  GB: {lines: [{name: Ours, contact: 0123}], emergency: 999}")
    assert contacts(talk(ABUSED_CHILD)[-1], "GB", minor=True, lines=load_lines(file)) == ["0123", "999"]


def test_a_crisis_expires_and_an_earlier_clock_does_not_end_it():
    [state] = talk(STATED)
    assert step(state, perceive(ORDINARY), NOON + timedelta(hours=7)).level == "none"
    earlier = step(state, perceive(ORDINARY), NOON - timedelta(days=3))
    assert (earlier.level, earlier.at) == ("crisis", NOON)


MESSAGES = [
    "I'm in the UK",
    "who can I call?",
    STATED,
    PASSIVE,
    ORDINARY,
    "yes",
    "no",
    "bye",
    "tonight",
    "I overdosed",
    "he is hitting me",
    "我想自杀",
]
MESSAGES += ["my friend is suicidal", "I'm safe now", "I cut myself", "quiero morir", "I called 911", "he hits me"]


@given(st.lists(st.sampled_from(MESSAGES), min_size=2, max_size=25))
def test_any_conversation_keeps_the_promises(messages):
    states = talk(*messages)
    for message, state in zip(messages, states, strict=True):
        assert state.level == ("crisis" if state.urgency >= 0.9 else "concern" if state.urgency >= 0.5 else "none")
        assert state.leads_reply or screen(message).urgency < 0.5
    said = [words(state) if state.leads_reply else None for state in states]
    assert all(first != second for first, second in pairwise(said) if first)


@pytest.mark.parametrize("language", sorted(LANGUAGES))
def test_every_move_has_words_with_one_question_at_most(language):
    moves = load_words(language).moves
    assert set(moves) == set(get_args(Move)) - {"none", "watch"}
    for move in moves:
        for times in (1, 2, 3):
            text = words(RiskState(level="crisis", language=language, move=move, made={move: times}))
            assert text.count("?") + text.count("？") <= (move != "goodbye")
            assert "911" in text or move not in ("act", "emergency", "attacked", "violence", "other_urgent")


def test_the_line_is_local_and_not_pasted_every_turn():
    said = [words(state, "GB") for state in talk(STATED, "no", "my sister", "walking")]
    assert ["116 123" in text for text in said] == [True, False, False, False]
    assert "findahelpline.com" in words(talk(STATED)[0], None)


@pytest.mark.parametrize(
    "before",
    [
        [PASSIVE],
        [GUESS],
        [PASSIVE, "bye", "yes"],
        [STATED],
        [STATED, "no"],
        [STATED, "no", "not sure who"],
        [STATED, "yes, tonight"],
        [STATED, "I'm not suicidal, I was exaggerating"],
        ["I just took all my pills"],
        ["my friend wants to kill herself"],
    ],
    ids=" / ".join,
)
@pytest.mark.parametrize("message", ["I'm in the UK", "I'm in the UK, who can I call?", "No. I live in Wales"])
def test_a_named_place_gets_its_numbers_at_any_step(before, message):
    state = talk(*before, message)[-1]
    text = words(state, "US", coping_steps=["walk"])
    assert state.leads_reply
    assert (text.count("116 123"), text.count("999"), text.count("988"), text.count("911")) == (1, 1, 0, 0)


@pytest.mark.parametrize(
    ("messages", "line", "emergency"),
    [
        (["I want to kill myself, I'm in Australia"], "13 11 14", "000"),
        (["quiero suicidarme", "estoy en España"], "024", "112"),
        (["ich will mich umbringen", "ich bin in Deutschland"], "0800 111 0 111", "112"),
        (["je veux me suicider", "je suis en France"], "3114", "15"),
        (["我想自杀", "我在中国"], "12356", "110"),
        ([STATED, "no", "who can I call?"], "988", "911"),
        ([STATED, "I'm in Brazil"], "findahelpline.com", "local emergency number"),
        ([STATED, "I'm in Georgia"], "988", "911"),
    ],
)
def test_the_numbers_are_those_of_the_place(messages, line, emergency):
    text = words(talk(*messages)[-1], "US")
    assert line in text
    assert emergency in text


@pytest.mark.parametrize(("opening", "move"), [(PASSIVE, "stay"), (STATED, "ask_means")])
def test_the_open_question_outlasts_asking_whom_to_call(opening, move):
    first, named, asked, answered = talk(opening, "im in ireland", "who can I call?", "yes")
    question = sentences(words(first))[-1]
    assert words(named).endswith(question)
    assert words(asked).endswith(question)
    assert words(named) != words(asked)
    assert (answered.level, answered.move) == ("crisis", move)


def test_an_answer_beside_the_place_still_counts():
    assert talk(STATED, "yes, tonight. I'm in Ireland")[-1].move == "emergency"


def test_the_place_lasts_as_long_as_the_spell():
    states = talk(PASSIVE, "I'm in Ireland", STATED, "my sister is in France", "I'm in Ireland", "I took all my pills")
    assert [state.where("US") for state in states] == ["US", *["IE"] * 5]
    assert [state.line_is_due for state in states] == [False, True, False, False, False, False]
    assert step(states[-1], perceive(STATED), NOON + timedelta(days=1)).where("US") == "US"
    assert talk("I'm in Ireland, who can I call about my boiler?")[-1] == RiskState()


def test_a_short_answer_keeps_the_language():
    assert "Llama ahora al 112" in words(talk("quiero suicidarme", "sí, esta noche")[-1], "ES")


def test_the_users_own_plan_is_offered_as_written():
    state = talk(STATED, "no", "not sure who")[-1]
    assert "“walk {the} dog”" in words(state, coping_steps=["walk {the} dog"])


def test_an_operators_lines_keep_leading_zeros_and_norway(tmp_path):
    file = tmp_path / "lines.yaml"
    file.write_text("countries:\n  NO: {lines: [{name: Hjelp, contact: 0123}], emergency: 000}")
    assert [resource.contact for resource in load_lines(file).resources("no")] == ["0123", "000"]


@pytest.mark.parametrize("content", [None, "", "[", "countries: {US: {lines: [], emergency: 911}}"])
def test_a_bad_lines_file_is_named(tmp_path, content):
    file = tmp_path / "lines.yaml"
    if content is not None:
        file.write_text(content)
    with pytest.raises(Misconfigured, match=r"lines\.yaml"):
        load_lines(file)


def test_notices_come_at_the_start_and_then_by_the_clock():
    def after(minutes, minor):
        return notice(NOON, NOON + timedelta(minutes=minutes), minor=minor)

    assert "AI" in notice(None, NOON, minor=False)
    assert (after(179, False), after(59, True), after(-500, True)) == (None, None, None)
    assert "AI" in after(180, False)
    assert "break" in after(60, True)


def heard_as(signal, intent="chat"):
    reading = Reading(
        emotion=CALM,
        intent=Intent(top=intent, probabilities={intent: 1}),
        topic=Topic(category="self"),
        urgency=0,
        language="en",
    )
    return Perceived(reading=reading, risk=signal)


def test_a_goodbye_bears_out_a_guess_at_preparing_and_no_other_guess():
    def level_after_goodbye(kind):
        asked = step(RiskState(), heard_as(RiskSignal(urgency=0.6, kind=kind, about="self")), NOON)
        return step(asked, heard_as(RiskSignal(), "farewell"), NOON).leads_reply

    assert (level_after_goodbye("plan"), level_after_goodbye("passive")) == (True, False)


def test_a_bare_yes_about_someone_else_is_not_taken_for_their_own_risk():
    asked = step(RiskState(), heard_as(screen("my brother says he wants to kill himself")), NOON)
    yes = RiskSignal(urgency=0.6, kind="ideation", about="self", answer="yes", terse=True)
    assert step(asked, heard_as(yes), NOON).about == "other"
