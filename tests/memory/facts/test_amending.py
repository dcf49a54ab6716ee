"""Corrections that name no subject."""

from dataclasses import replace
from datetime import timedelta

import pytest

from heartkeep_memory.cards.facts import amended
from heartkeep_perception.cues import find_cues
from tests.memory.facts.test_knowing import MONDAY, learn


def amend(told, correction, minutes=1):
    known = learn(told)
    facts = find_cues(correction).facts
    change = amended(facts[0], MONDAY + timedelta(minutes=minutes), known, known) if facts else None
    return change and f"{change[1].subject}|{change[1].attribute}|{change[1].value}"


@pytest.mark.parametrize(
    ("told", "correction", "fact"),
    [
        ("My coach is Dr Lind", "sorry, I meant Dr Lund", "coach|name|Dr Lund"),
        ("I live in Hull", "*York", "user|home|York"),
        ("I take 50mg sertraline", "make that 75mg", "user|medication|75mg sertraline"),
        ("I'm 41 and I live in Hull", "I meant 42", "user|age|42"),
        ("My son is Eli and my daughter is Uma", "it's Ona, not Uma", "daughter|name|Ona"),
        ("My cat is called Mo", "sorry, his name is Moe", "cat|name|Moe"),
        ("My girlfriend is Ines", "Ines and I split up", "girlfriend|name|no longer Ines"),
        ("I work at Boots", "I quit Boots", "user|employer|no longer Boots"),
        ("My coach is called Tobias", "sorry, Tobiah", "coach|name|Tobiah"),
        ("my coach is called tobias", "oops tobiah", "coach|name|tobiah"),
        ("My coach is Dr Lind", "I got that wrong, she's Dr Shaw", "coach|name|Dr Shaw"),
        ("My son is 9", "no he's 10", "son|age|10"),
        ("My son is Elias and my daughter is Uma", "I meant Elian", "son|name|Elian"),
        ("My coach is called Tobias", "sorry, rambling", None),
        ("My coach is called Tobias", "actually he's in Rome", None),
        ("My coach is called Tobias", "Ugh, sorry", None),
        ("My coach is called Tobias", "sorry, 5 minutes", None),
        ("My son is Eli and my daughter is Uma", "I meant Ona", None),
        ("I live in Hull", "I meant 42", None),
        ("I live in Hull", "I meant March", None),
        ("I live in Hull", "Rye not Ayr", None),
        ("My sister is Ines", "Ines and I split up", None),
    ],
)
def test_only_the_one_fact_that_fits_is_changed(told, correction, fact):
    assert amend(told, correction) == fact


def test_a_correction_does_not_reach_back_to_another_day():
    assert amend("I live in Hull", "I meant York", minutes=600) is None


def test_what_is_history_is_not_corrected():
    known = [replace(fact, status="superseded") for fact in learn("I live in Hull")]
    assert amended(find_cues("York, not Hull").facts[0], MONDAY, known, known) is None


@pytest.mark.parametrize("text", ["I meant well", "I meant to ring her", "I meant it", "sad, not angry"])
def test_other_meaning_is_no_correction(text):
    assert find_cues(text).facts == []
