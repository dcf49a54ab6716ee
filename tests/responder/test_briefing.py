from datetime import timedelta

import pytest

from heartkeep.contracts.briefing import Known, KnownCard
from heartkeep_responder.briefing.rendering import render
from heartkeep_responder.llm.budget import tokens_in
from heartkeep_responder.llm.prompt import Cue, build
from heartkeep_responder.policy.memory_use import Mention
from heartkeep_responder.policy.policy_file import Policy
from tests.responder.builders import NOW, card, emotion, exchange


def known_card(text, attribute="me", card_type="personal_fact", **fields):
    fields = {"id": text, "kind": "fact", "type": card_type, "emotion": emotion("neutral")} | fields
    return KnownCard(card=card(text, **fields), attribute=attribute)


def briefed(*cards, **policy):
    return render(Known(at=NOW, cards=list(cards)), Policy.model_validate(policy))


@pytest.mark.parametrize(
    "policy",
    [
        {"briefing": {"enabled": False}},
        {"briefing": {"max_characters": 10}},
        {"global_safety": {"max_memories_in_response": 0}},
        {"global_safety": {"sensitivity_threshold": 0.1}},
        {"global_safety": {"default_allowed_detail_level": "topic_only"}},
        {"memory_type_rules": {"personal_fact": {"can_reference_directly": False}}},
        {"memory_type_rules": {"personal_fact": {"emotional_disclosure_detail_level": "none"}}},
        {"direct_memory_questions": {"allowed_detail_level": "vague"}},
    ],
)
def test_the_policy_withholds_a_line(policy):
    assert "Ilse" in briefed(known_card("I am Ilse")).text
    assert briefed(known_card("I am Ilse"), **policy).text == ""


def test_a_summary_needs_the_leave_of_every_type():
    summary = known_card("My aunt rang about the will.", None, "session_summary", kind="session_summary")
    assert "aunt" in briefed(summary).text
    assert briefed(summary, memory_type_rules={"relationship_context": {"can_reference_directly": False}}).text == ""


def test_when_room_is_short_the_name_the_wishes_and_one_line_for_each_person_stay():
    def person(name, number):
        return known_card(f"{name} did thing {number}", "person", "relationship_context", subject=name)

    cards = [*(person("Kofi", n) for n in range(40)), *(known_card(f"I like {n}", "like") for n in range(40))]
    oldest = [person("Wen", 0), known_card("I am Ilse"), known_card("leave the flat out of it", "leave")]
    text = briefed(*cards, *oldest, briefing={"max_characters": 400}).text
    assert len(text) <= 400
    assert all(word in text for word in ("Kofi", "Wen", "Ilse", "their wish"))


def test_events_are_dated_and_old_ones_go():
    def event(text, days):
        return known_card(text, "plan", "follow_up_intent", kind="follow_up", event_date=NOW.date() + timedelta(days))

    [section] = briefed(event("viva on friday", 3), event("dentist", -60)).sections
    assert [line.text for line in section.lines] == ['11 Apr: "viva on friday" (on Friday 23 Apr)']


def test_whatever_names_someone_lost_is_known_but_not_raised():
    cards = [
        known_card("Ruth died", "loss", "relationship_context", subject="Ruth"),
        known_card("Ruth loves roses", "person", "relationship_context"),
        known_card("Tom loves tulips", "person", "relationship_context"),
    ]
    [people] = render(Known(at=NOW, cards=cards, lost=["Ruth"]), Policy()).sections
    assert [line.words for line in people.lines if line.may_raise] == ["Tom loves tulips"]
    assert len(people.lines) == 3


def test_the_moods_direction_rests_on_the_last_sessions():
    def summary(feeling, days_ago):
        fields = {"kind": "session_summary", "emotion": emotion(feeling), "days_ago": days_ago}
        return known_card(feeling, None, "session_summary", **fields)

    [lately] = briefed(summary("relief", 1), summary("anxiety", 5)).sections
    assert (lately.lines[-1].text, lately.lines[-1].memory_ids) == (
        "Their mood has been lifting.",
        ["anxiety", "relief"],
    )


@pytest.mark.parametrize("budget", [600, 2000, 8000])
@pytest.mark.parametrize("filler", ["so much to say ", "很累", "😭1 "])
def test_the_prompt_keeps_to_its_budget_and_both_ends_of_the_message(budget, filler):
    long = filler * 4000
    cards = [known_card(f"{n} {long}") for n in range(30)]
    known = Known(at=NOW, cards=cards, opener=long, session=[exchange(long, long)] * 12)
    cue = Cue(NOW, long, [Mention(one.card, "summary_level") for one in cards[:8]], f"FIRST {long} LAST", [long] * 9)
    prompt = build(known, cue, Policy(), budget, persona=long)
    assert sum(tokens_in(message["content"]) for message in prompt.messages) <= budget
    assert "</now>\nFIRST" in prompt.messages[-1]["content"]
    assert prompt.messages[-1]["content"].endswith("LAST")
    assert prompt.persona_was_cut


def test_a_long_session_moves_its_start_seldom_and_briefs_what_it_no_longer_shows():
    said = [
        exchange(f"message {n} " + "word " * 30, "I see. " * 10, turn_id=f"turn {n}").model_copy(
            update={"at": NOW + timedelta(minutes=n)}
        )
        for n in range(150)
    ]
    told = [known_card("I am Ilse", days_ago=0)]
    prompts = [
        build(Known(at=NOW, session=said[:turns], told_in_session=told), Cue(NOW, message="and"), Policy(), 8000)
        for turns in range(100, 150)
    ]
    assert len({prompt.messages[1]["content"] for prompt in prompts}) < len(prompts) / 4
    assert all("Ilse" in prompt.messages[1]["content"] and "message 0 " not in prompt.data for prompt in prompts)
    assert all(len(prompt.messages) > 30 for prompt in prompts)


def test_roles_alternate_when_a_reply_was_forgotten():
    known = Known(
        at=NOW, opener="Hello.", session=[exchange("one", ""), exchange("", "Done."), exchange("two", "Go on.")]
    )
    messages = build(known, Cue(NOW, message="three"), Policy(), 8000).messages
    assert [message["role"] for message in messages] == ["system", *["user", "assistant"] * 2, "user"]
    assert messages[3]["content"] == "one\n\ntwo"
