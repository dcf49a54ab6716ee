"""Whom a fact is about and which of their attributes it gives, under one name however it was put."""

from heartkeep.contracts.cues import SELF
from heartkeep.text.words import fold, listed, words

ENDED = "no longer "
"""Opens the value of a fact which says that an earlier one has stopped being true."""
UNSTATED = "unstated"
"""The subject of a correction that names none, or a "she" or "he". Memory finds who is meant, or else drops it."""
ANY_ATTRIBUTE = "any"
RESPELLING = "respelling"
"""The attribute of a bare word that corrects one spelt much like it, and is otherwise no correction."""
DETAIL = "detail"
"""The attribute of a question or a correction that is about one thing in a message, and not a kind of fact."""


def _by_synonym(table: dict[str, str]) -> dict[str, str]:
    return {word: name for name, others in table.items() for word in listed(others) | {name}}


PETS = listed("dog cat rabbit hamster parrot bird horse fish turtle tortoise snake lizard ferret rat guinea_pig pet")
_ONE_AT_A_TIME = listed("""
    mother father wife husband partner boyfriend girlfriend fiance therapist psychiatrist doctor dentist boss landlord
    best_friend stepmother stepfather mother-in-law father-in-law sponsor coach advisor lawyer twin
""")
_SEVERAL = listed("""
    sister brother son daughter child baby grandmother grandfather grandson granddaughter aunt uncle cousin niece nephew
    friend colleague roommate neighbour teacher classmate mentor ex sister-in-law brother-in-law stepson stepdaughter
    stepsister stepbrother godmother godfather parents
""")
RELATIONS = {name: name for name in PETS | _ONE_AT_A_TIME | _SEVERAL} | _by_synonym(
    {
        "mother": "mum mom mam mama mummy mommy momma madre mamá mutter mère maman 妈妈 母亲",
        "father": "dad daddy papa padre papá vater père 爸爸 父亲",
        "sister": "sis hermana schwester sœur soeur 姐姐 妹妹",
        "brother": "hermano bruder frère 哥哥 弟弟",
        "son": "hijo sohn fils 儿子",
        "daughter": "hija tochter fille 女儿",
        "child": "kid kids children toddler",
        "grandmother": "grandma granny gran nan nana abuela oma 奶奶 外婆",
        "grandfather": "grandpa grandad granddad abuelo opa 爷爷 外公",
        "aunt": "auntie aunty",
        "wife": "esposa 妻子 老婆",
        "husband": "hubby esposo marido mari 丈夫 老公",
        "partner": "spouse other_half",
        "boyfriend": "bf novio 男朋友",
        "girlfriend": "gf novia 女朋友",
        "fiance": "fiancé fiancee fiancée",
        "ex": "ex-wife ex-husband ex-boyfriend ex-girlfriend ex_wife ex_husband ex_boyfriend ex_girlfriend ex_partner",
        "stepmother": "stepmum stepmom",
        "stepfather": "stepdad",
        "mother-in-law": "mother_in_law",
        "father-in-law": "father_in_law",
        "sister-in-law": "sister_in_law",
        "brother-in-law": "brother_in_law",
        "best friend": "bestie bff best_mate closest_friend bestfriend",
        "friend": "mate buddy pal amigo amiga 朋友",
        "therapist": "counsellor counselor psychologist shrink",
        "doctor": "gp physician",
        "boss": "manager supervisor line_manager team_lead jefe jefa 老板",
        "colleague": "coworker co-worker workmate teammate 同事",
        "roommate": "flatmate housemate roomie",
        "neighbour": "neighbor",
        "landlord": "landlady",
        "teacher": "professor tutor",
        "advisor": "adviser",
        "dog": "puppy pup doggo doggy labrador greyhound beagle poodle terrier spaniel"
        " retriever husky collie corgi pug perro hund chien 狗",
        "cat": "kitten kitty gato gata katze 猫",
        "rabbit": "bunny",
        "fish": "goldfish",
        "bird": "budgie canary cockatiel",
    }
)
_WIDER = {
    "pet": PETS,
    "partner": listed("wife husband boyfriend girlfriend fiance"),
    "child": listed("son daughter baby"),
    "friend": listed("best_friend"),
    "parents": listed("mother father"),
}

_ATTRIBUTES = _by_synonym(
    {
        "name": "names first_name full_name called nombre nom",
        "surname": "last_name family_name",
        "home": "city town location residence lives lives_in",
        "origin": "hometown home_town home_country birthplace",
        "job": "occupation profession job_title role career work line_of_work trade day_job",
        "employer": "company workplace works_at",
        "studies": "major degree course field_of_study",
        "school": "university college uni",
        "birthday": "bday date_of_birth birth_date",
        "allergy": "allergies allergic",
        "medication": "medications meds medicine prescription pills",
        "likes": "like hobby hobbies interests loves enjoys",
        "dislikes": "dislike hates",
        "goal": "goals aim dream resolution",
        "coping": "coping_strategy coping_strategies what_helped helps",
        "diagnosis": "condition diagnoses",
        "dose": "dosage",
        "grounding phrase": "mantra calming_phrase anchor_phrase grounding_words grounding_sentence grounding_line",
    }
)
_SPELLINGS = {"favorite": "favourite", "fav": "favourite", "fave": "favourite", "color": "colour", "movie": "film"}
_PADDING = listed("my the a an new current old previous own little exact all time absolute usual")
_MANY_VALUED = listed("allergy medication likes dislikes goal coping diagnosis note phrase plays learning")


def relation_of(phrase: str) -> str | None:
    phrase = fold(phrase).strip()
    return RELATIONS.get(phrase) or RELATIONS.get(phrase.removesuffix("s"))


def covers(asked: str, relation: str) -> bool:
    """Whether asking about one relation can mean the other: a wife is a partner, and a dog is a pet."""
    return asked == relation or relation in _WIDER.get(asked, ()) or asked in _WIDER.get(relation, ())


def subject_parts(subject: str) -> tuple[str | None, str | None]:
    """A subject is a relation, a name, or both: "cousin", "Remy", "cousin Remy"."""
    if subject == SELF:
        return SELF, None
    parts = subject.split()
    for start in range(len(parts)):
        for end in range(min(len(parts), start + 3), start, -1):
            if relation := relation_of(" ".join(parts[start:end])):
                return relation, " ".join(parts[end:]) or None
    return None, subject


def normal_subject(phrase: str) -> str:
    phrase = " ".join(word for word in phrase.split() if fold(word) not in ("my", "the", "our", "user's"))
    if fold(phrase) in ("", "i", "me", "myself", "self", SELF):
        return SELF
    return " ".join(part for part in subject_parts(phrase.removesuffix("'s")) if part)


def normal_attribute(phrase: str) -> str:
    spelt = " ".join(_SPELLINGS.get(word, word) for word in words(fold(phrase)) if word not in _PADDING)
    return _ATTRIBUTES.get(spelt, spelt)


def is_single_valued(subject: str, attribute: str) -> bool:
    relation, _ = subject_parts(subject)
    if attribute == "name" and (relation in _SEVERAL or relation in PETS):
        return False
    return attribute not in _MANY_VALUED
