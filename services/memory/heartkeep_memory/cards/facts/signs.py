"""An answer seldom repeats the question's words. These are the words that show it holds what was asked about."""

import re
from collections.abc import Sequence

from heartkeep.text.statements import QUOTED, UNREAL, clauses
from heartkeep.text.subjects import PETS, RELATIONS
from heartkeep.text.words import MONTHS, NUMBERS, WEEKDAYS, any_of, fold, listed, words
from heartkeep_memory.cards.facts.matching import key_words, keys, mentions

_ILLNESS = """
    diagnosed diagnosis ill illness sick hospital cancer tumour stroke heart_attack dementia alzheimer parkinson
    diabetes diabetic asthma arthritis migraine epilepsy infection pneumonia flu covid disease disorder syndrome chronic
    pain surgery chemo injured broke broken sprained fracture blood_pressure depression adhd ocd ptsd insomnia eczema
"""
_DOGS = """
    whippet lurcher labrador lab greyhound beagle poodle terrier spaniel retriever husky collie corgi pug shepherd
    dachshund bulldog mongrel cockapoo staffie chihuahua
"""
_CATS = "siamese tabby ragdoll maine_coon"
_SIGNS_BY_ASKED = {
    "book novel": "reading novel book audiobook memoir",
    "show series programme tv": "watch rewatch binge series season netflix",
    "watch": "rewatch binge",
    "afraid scared fear": "afraid scared terrified phobia fear frightened",
    "university uni college": "got_into accepted offer_from studying_at",
    "breed": f"{_DOGS} {_CATS}",
    "dog": _DOGS,
    "cat": _CATS,
    "pet": " ".join([_DOGS, _CATS, *(word for word, pet in RELATIONS.items() if pet in PETS and word.isalpha())]),
    "partner": "wife husband hubby boyfriend girlfriend bf gf fiance fiancee",
    "child boy girl": "son daughter baby my_boy my_girl boys girls eldest youngest",
    "parents": "mum mom mother dad father",
    "help": "calmed calms calmer soothe relax feel_better felt_better works_for_me it_worked actually_worked"
    " made_my_day made_my_week gets_me got_me_through only_thing"
    " better_after snaps_me",
    "favourite": "love adore best obsessed",
    "film movie": "watch rewatch cinema",
    "song album band music": "listen song album band gig concert",
    "game": "play",
    "team": "support fan_of",
    "car vehicle": "drive_a drive_an car van truck",
    "instrument": "piano guitar bass violin viola cello drum flute clarinet saxophone trumpet ukulele harp",
    "sport": "football soccer tennis basketball netball rugby hockey cricket golf volleyball badminton squash climb"
    " boulder swim running cycling rowing boxing judo karate padel",
    "language": "spanish french german italian portuguese japanese chinese mandarin korean arabic russian dutch welsh",
    "colour color": "red orange yellow green blue purple pink brown black white grey gray silver teal",
    "hobby hobbies": "taken_up took_up got_into getting_into for_fun spare_time free_time",
    "health illness condition diagnosis diagnosed disease": _ILLNESS,
    "wrong matter": f"{_ILLNESS} worried scared trouble struggling fell lost hurt died dying unwell won't can't keeps",
    "medication dose dosage pills tablets drug": "mg prescribed dose tablet pill inhaler",
    "hurt injure injury": "twisted sprained broke broken pulled tore bruised injured fractured burnt burned hurt",
    "died death": "passed_away passed_on died death funeral put_down put_to_sleep lost_my",
    "argue fight row quarrel": "row argument argue fight fought fell_out falling_out shouted yelled screaming",
    "visit": "went_to_see go_to_see stayed_with came_over came_round came_to_stay saw",
    "holiday vacation trip travel": "holiday vacation trip travel flew flying getaway",
    "appointment": "booked seeing got_the have_the check-up checkup appt",
    "buy purchase order": "bought ordered picked_up treated_myself got_a got_myself",
    "cook bake": "cooked baked made_a made_some roasted",
    "eat dinner lunch": "ate dinner lunch",
    "cost price pay spend": "cost paid spent charged bill quid dollar euro pound",
    "earn salary": "earn salary wage paid",
    "quit give": "quit gave_up given_up giving_up stopped",
    "reference": "ref",
    "script": "to_say to_tell",
    "office workplace": "at_work my_work",
    "owe": "lent loaned borrowed",
    "scan": "mri ultrasound x-ray",
    "dream": "dreamt nightmare",
    "react respond": "told said",
    "meet": "met",
    "leave put keep": "left put kept",
    "lose": "lost misplaced can't_find",
    "score mark grade result": "scored passed failed got_a got_an percent",
    "live": "moved_to moved_into moving_to relocated based_in settled_in",
}
# A person's particulars. Talk of living or working is everywhere, so nothing but these phrases will do.
_PARTICULARS = {
    "name": "named name_is name's goes_by known_as",
    "home": "live_in lives_in living_in moved_to moved_into relocated_to based_in settled_in"
    " my_flat_in my_house_in my_place_in my_apartment_in lives_near live_near live_just live_outside lives_abroad",
    "origin": "grew_up born_in hometown home_town native_of raised_in originally_from",
    "job": "job_as works_as work_as working_as hired_as for_a_living by_trade my_job_is_to"
    " i_work work_in job_at early_shift night_shift promoted_to career_as shift_as shifts_as qualified_as i_run_a"
    " i_manage_a i_own_a",
    "employer": "job_at works_at works_for job_with work_at working_at hired_by hired_at employed_by"
    " shift_at started_at first_day_at",
    "age": "years_old year_old just_turned i_turned i_turn i'm_turning im_turning th_birthday",
}
# Forgetting goes by these, so each must be a word that is seldom used of anything else.
_PARTS_OF_LIFE = {
    "work career": "boss manager colleague coworker hr shift promotion redundant redundancy fired sacked office",
    "money finances": "debt owe loan overdraft credit_card mortgage savings salary bankrupt skint afford",
    "earn salary income": "earn salary wage income",
    "address": "live_at my_address postcode",
    "debt": "overdraft arrears bailiff maxed_out",
    "health illness diagnosis": "diagnosed diagnosis illness cancer tumour diabetes epilepsy chemo surgery symptom",
    "drinking alcohol": "alcohol booze vodka whisky whiskey gin wine beer pint hungover hangover sober",
    "drugs": "cocaine coke weed heroin ketamine mdma meth dealer",
    "gambling": "casino betting bookies roulette poker slot_machine",
    "affair cheating": "affair cheated_on_my cheating_on_my cheated_on_me cheating_on_me unfaithful",
    "medication": "mg prescribed antidepressant",
    "breakup": "broke_up split_up broken_up",
}
_RESPELT = {"die": "died"}  # Otherwise it is dropped as a German article.
_PLACEHOLDERS = listed("fear pain hope denial dread hell misery shame head past")
_AMOUNT = re.compile(
    rf"\d|\b(?:{'|'.join(NUMBERS)}|\w+teen|(?:twen|thir|for|fif|six|seven|eigh|nine)ty|hundred|thousand|grand|twice"
    r"|once|half|couple|since|every|daily|weekly|(?:hour|day|week|month|year|decade)s|an? (?:hour|week|month|year))\b"
)
_TIME = re.compile(
    rf"\d|\b(?:{'|'.join(MONTHS + WEEKDAYS)}|jan|feb|aug|sept?|oct|nov|dec|today|tonight|tomm?orr?ow|tmrw|week|weekend"
    r"|fortnight|month|year|spring|summer|autumn|winter|christmas|easter|halloween|noon|morning|evening|days?)s?\b"
)
_PLAIN_REASON = re.compile(r"\b(?:because|bc|cause|cos|coz|cuz|since|due to|reason|so (?:i|we|that)|for \w+ing|with)\b")
_REASON = re.compile(rf"{_PLAIN_REASON.pattern}|\b(?:so|as|for|after|over|and|to)\b|[,:;.] \w| - ")
_SUBJECT_WORDS = 5
_ONESELF = listed("i i'm im i've ive i'd i'll me we we've we're us myself")
_SOMEONE_ELSE = frozenset(RELATIONS) | listed("he she his her they")


def _pattern(signs: str) -> re.Pattern[str]:
    return re.compile(
        rf"(?<![a-z]){any_of(listed(signs))}(?:'?s|e?d|ing)?\b(?! (?:my |the )?{any_of(_PLACEHOLDERS)}\b)"
    )


_SIGNS = {key: _pattern(signs) for asked, signs in _SIGNS_BY_ASKED.items() for key in keys(asked)}
_AREAS = {key: _pattern(signs) for area, signs in _PARTS_OF_LIFE.items() for key in keys(area)}
_PARTICULAR_SIGNS = {attribute: _pattern(signs) for attribute, signs in _PARTICULARS.items()}
PARTICULARS = frozenset(_PARTICULARS)


def shows(asked: str, text: str) -> bool:
    """Whether the text has the word in some form, or a sign of it: "rewatching" for a show."""
    wanted, folded = keys(_RESPELT.get(asked, asked)), fold(text)
    return bool(wanted & keys(text)) or any(_SIGNS[key].search(folded) for key in wanted & _SIGNS.keys())


def falls_under(about: str, text: str) -> bool:
    """Whether `about` names a whole part of life, such as "my health", and the text is plainly from it."""
    area = keys(" ".join(key_words(about)))
    return len(area) == 1 and any(_AREAS[key].search(fold(text)) for key in area & _AREAS.keys())


def gives_particular(attribute: str, text: str) -> bool:
    sign = _PARTICULAR_SIGNS[attribute]
    return any(sign.search(UNREAL.split(sentence)[0]) for sentence in fold(text).split(". "))


def gives_amount(text: str) -> bool:
    return _AMOUNT.search(fold(text)) is not None


def gives_time(text: str) -> bool:
    return _TIME.search(fold(text)) is not None


def gives_reason(text: str, *, plainly: bool) -> bool:
    return (_PLAIN_REASON if plainly else _REASON).search(fold(text)) is not None


def asserted(text: str, *, of_self: bool) -> str:
    """The text without what it supposes or asks. With `of_self`, also without what it says only of other people."""
    kept = []
    for clause in clauses(text):
        said = words(clause.folded)
        of_others = _ONESELF.isdisjoint(said) and not _SOMEONE_ELSE.isdisjoint(said[:_SUBJECT_WORDS])
        if clause.asks or (of_self and of_others):
            continue
        own_words = clause.folded[: clause.asserted_until].replace(QUOTED, "")
        kept.append(own_words if of_self else text[clause.start : clause.end])
    return ". ".join(kept)


def said_of(people: Sequence[str], text: str) -> str:
    """The clauses that name one of the people, and those after them until somebody else is named."""
    kept, theirs = [], False
    for clause in clauses(text):
        said = set(words(clause.folded))
        if any(mentions(person, clause.folded) or shows(person, clause.folded) for person in people):
            theirs = True
        elif not said.isdisjoint(RELATIONS) or words(clause.folded)[:1] in (["i"], ["i'm"], ["im"], ["we"]):
            theirs = False
        kept += [text[clause.start : clause.end]] * theirs
    return ". ".join(kept)
