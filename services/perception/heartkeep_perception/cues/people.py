"""Facts about the user and their people and pets: who they are, and what is said of each."""

import re
from collections.abc import Iterator
from dataclasses import replace

from heartkeep.contracts.cues import SELF, FactCandidate
from heartkeep.text.statements import UNREAL
from heartkeep.text.subjects import ENDED, UNSTATED, normal_attribute, relation_of, subject_parts
from heartkeep.text.words import FUNCTION_WORDS, MONTHS, any_of, fold, listed, words
from heartkeep_perception.cues import lexicon
from heartkeep_perception.cues.clause_values import KIN, NEGATION, RELATION, Said, has_any
from heartkeep_perception.cues.given_names import is_given_name, sounds_like_a_name
from heartkeep_perception.cues.predicates import medicine, statements

_I = re.compile(r"\bi(?=\b|m\b|ve\b)|\bwe(?=(?:'?ve| have)?(?: just| finally| now)? (?:moved|relocated|live|bought)\b)")
_DROPPED_I = re.compile(
    r"(?:^(?: (?:so|well|oh|and|btw|also|anyway))*|[,:]| -| and)"
    r"(?=(?: just| recently| finally| now| currently)? "
    r"(?:moved|relocated|started|came|on|got|turned|quit|stopped|switched|been|live|living|work|working|studying"
    r"|grew) )"
)
_OWN_TO_TELL = re.compile(r"(?:^|[,:] |(?:^|\b(?:i|we|just|finally|so) )(?:got|have|adopted|rescued) )$")
_SOMEONE_ELSE = re.compile(rf"\b(?:{RELATION}s?|he|she|they|who)\b")
_AGE_BESIDE = re.compile(r", ([1-9]\d)(?:$|,| and | years? old)")
_NEW_DOSE = re.compile(
    r"\b(?:upped|raised|increased|doubled|lowered|reduced|dropped|cut|changed|put) my (?P<drug>\w+)"
    r"(?: dose)?(?: up| down)?(?: from \w+)? to (?P<dose>\d+ ?mg)"
)
_FAVOURITE = re.compile(r" (?:is|are) my (?:all[ -]time |absolute )?(?P<attribute>(?:favou?rite|fave?) \w+)")
_SOME = r"(?:an?|another|one|two|three|four|\d)"
_PERSON = re.compile(
    r"\b(?:my|our|(?:i|we)(?: have|'?ve got|'?ve| have got| got| adopted| also have| just got)"
    rf" {_SOME}|(?P<unowned>{_SOME})(?= (?:[\w-]+ ){{0,2}}{RELATION}s?(?:,? (?:called|named) |:| \())) "
    rf"(?:(?!{any_of(FUNCTION_WORDS)} |{RELATION} |{KIN}{RELATION}s?\b)[a-z-]+(?<!s) ){{0,2}}?"
    rf"(?:\d+[ -]years?[ -]old )?(?P<kin>{KIN}(?P<relation>{RELATION})s??)(?![\w-])"
)
_PRONOUN = re.compile(r"(?:she|he)(?=\b|s\b)|(?P<owner>her|his|its|their) (?=names? )")
_IS = r"(?:'s| is| are)(?: now| actually| still)?"
_CALLED = re.compile(
    rf"(?:(?:'s|s'|s|')? (?:first )?names?(?:{_IS}|s)?|(?:{_IS}|,| who'?s| who is)? (?:called|named)):? "
)
_PRONOUN_CALLED = re.compile(rf"(?:names?{_IS}|{_IS} (?:called|named)) ")
_WE_NAMED = re.compile(r"(?:i|we)(?:'ve)? (?:named|called(?= \w+ \w+$)) (?:her|him|it) ")
_BESIDE = re.compile(rf"(?P<verb>{_IS} )|[,:]? \(?")
_AND = re.compile(r",? (?:and|&) |, ")
_NAME_FIRST = re.compile(
    r"(?:(?: is(?: now)?|'s|,) my| is an?(?= friend| colleague| coworker)) "
    rf"(?P<kin>{KIN}(?P<relation>{RELATION}))(?![\w'-])"
)
_EXPLAINED = re.compile(
    r"(?<=\w )(?P<name>[A-Z][a-z]+)(?:(?:,| -|\.) (?i:she|he|who)(?:['’]?s| is) | \(|, (?=my \w+(?: \w+)?(?:[,.]|$)))"
    rf"my (?P<kin>{KIN}(?P<relation>{RELATION}))(?![\w'’-])"
)
_OWN_NAME = re.compile(
    rf"\bmy (?:first |real )?name(?:{_IS}|s) |(?:^|\b(?:can|please|just|everyone|friends|people) )calls? me |\bi go by "
    r"|\bi'?m called |\bchanged my name to "
)
_INTRODUCTION = re.compile(r"(?:(?:hi|hey|hello)(?: there)?,? )?(?:i'?m|i am) ")
_MARRIED = re.compile(r"\bi(?:'?m| am|'?ve been) (?P<bond>married to|engaged to|dating) ")
_BONDS = {"married to": "partner", "engaged to": "fiance", "dating": "partner"}
_PARTED = re.compile(
    rf"\b(?:broke|broken|split) up with my (?P<left>{RELATION})|\bmy (?P<leaver>{RELATION})(?: and i)?(?: just)?"
    r" (?:broke up|split up|dumped me|got divorced)"
)
_GOAL_IS = re.compile(r"(?:\w+ |new year'?s )?(?P<attribute>goal|aim|resolution)(?: [\w ]{1,20}?)? is(?P<called>) ")
_PUT_ON = re.compile(r"\b(?:(?:put|started|switched|has) me (?:on|to)|prescribed me) ")
_NEW_ONE = re.compile(r"\b(?:my|the) new one(?:'s| is)(?P<called> called| named)? ")
_NO_LONGER_MY = re.compile(rf" (?:is no longer|is not|isn'?t) my (?P<relation>{RELATION})\b")
_ATTRIBUTE_IS = re.compile(
    r"(?P<attribute>(?:[\w'-]+ ){0,3}?[\w-]+?)(?:'s(?= (?:an?|the|on|called|\d|\w+ \d))| is| are| has changed to|:)"
    r"(?: now| actually| still| definitely| probably)?(?P<called> called| named)?:? "
)
_IN_COMPANY = re.compile(r"(?:^|with |and )my \w+ $")
_MY = re.compile(r"\bmy ")
_OWNS = re.compile(r"'s |s' ")
_LEADS_IN = re.compile(r"(?:on|in|to|at) ")
_SUBORDINATE = re.compile(r"\b(?:of|with|to|for|about|at|from|on|in|when|whenever|like|than|until|once) $")
_UNSURE = re.compile(r"\b(?:when|whenever|until|once|like|maybe|hope|should|could|can|do|did|would) $")
_PARTNERS = listed("boyfriend girlfriend partner husband wife fiance")


def facts_about_people(said: Said, last_person: str | None) -> tuple[list[FactCandidate], str | None]:
    """The clause's facts, and whom a following "she" or "he" would mean."""
    facts = [*_about_self(said), *_attributes(said), *_name_first(said), *_favourite(said), *_partings(said)]
    facts += [*_successor(said), *_introduced(said)]
    facts += _about_pronoun(said, last_person or UNSTATED)
    people = [
        person
        for person in _PERSON.finditer(said.folded, 0, said.clause.asserted_until)
        if not person["unowned"] or _OWN_TO_TELL.search(said.folded, 0, person.start())
    ]
    for person in people:
        last_person, found = _about_person(said, person)
        facts += found
    return facts, last_person if len(people) < 2 else None


def _about_self(said: Said) -> Iterator[FactCandidate]:
    announced = _OWN_NAME.search(said.folded)
    if announced and said.clause.asserts(announced.start()):
        if name := said.name(announced.end(), announced="call" not in announced[0] or _ends_soon(said, announced)):
            yield said.fact(SELF, "name", name)
    elif (introduced := _INTRODUCTION.match(said.folded)) and (name := said.name(introduced.end())):
        rest = said.folded[introduced.end() + len(name) :]
        if re.match(r"$|,| and | by the way| btw| from ", rest) and not re.search(r"\w{4}(?:ing|ed|less)$", name):
            yield said.fact(SELF, "name", name)
            if age := _AGE_BESIDE.match(rest):
                yield said.fact(SELF, "age", age[1])
    if (bond := _MARRIED.search(said.folded, 0, said.clause.asserted_until)) and (name := said.name(bond.end())):
        yield said.fact(_BONDS[bond["bond"]], "name", name)
    if (put := _PUT_ON.search(said.folded, 0, said.clause.asserted_until)) and (drug := medicine(said, put.end())):
        yield said.fact(SELF, "medication", drug)
    if (dose := _NEW_DOSE.search(said.folded, 0, said.clause.asserted_until)) and medicine(said, dose.start("drug")):
        yield said.fact(SELF, "medication", f"{said.original(*dose.span('drug'))} {dose['dose']}")
    for found in _I.finditer(said.folded, 0, said.clause.asserted_until):
        if not _UNSURE.search(said.folded, max(found.start() - 10, 0), found.start()):
            yield from (said.fact(SELF, *stated) for stated in statements(said, found.end()))
    yield from (said.fact(SELF, *stated) for stated in _with_no_subject(said))


def _with_no_subject(said: Said) -> Iterator[tuple[str, str]]:
    """People drop the "I": "big news, started a job at Boots"."""
    # A predicate is read from the space before it, which a clause does not begin with.
    padded = Said(f" {said.message}", replace(said.clause, folded=f" {said.folded}"), said.corrects)
    for found in _DROPPED_I.finditer(padded.folded, 0, said.clause.asserted_until):
        earlier = fold(said.message[: said.clause.start + found.start()][-200:])
        if not _SOMEONE_ELSE.search(earlier) and not (found[0] == " and" and UNREAL.search(earlier)):
            yield from statements(padded, found.end())


def _ends_soon(said: Said, found: re.Match[str]) -> bool:
    rest = said.folded[found.end() :]
    return " " not in rest and rest != "later" and not re.match("everyone|people|friends", found[0])


def _about_person(said: Said, person: re.Match[str]) -> tuple[str, list[FactCandidate]]:
    relation = relation_of(person["relation"]) or person["relation"]
    names, end = _names_after(said, person.end("relation"), person.end())
    facts = [said.fact(relation, "name", name, text=_naming(person["kin"], names, name)) for name in names]
    if " now " in said.folded[person.end() : end]:
        facts = [fact.model_copy(update={"corrects": True}) for fact in facts]
    subject = f"{relation} {names[0]}" if len(names) == 1 else relation
    if person[0].startswith(("my", "our")) and not _SUBORDINATE.search(said.folded, 0, person.start()):
        end += said.folded.startswith((",", ")"), end)
        facts += [said.fact(subject, *stated) for stated in statements(said, end) if stated[0] != "goal"]
        if owns := _OWNS.match(said.folded, end):
            facts += _attribute(said, subject, owns.end())
    return subject, facts


def _naming(kin: str, names: list[str], name: str) -> str:
    return f"My {kin.removesuffix('s') if len(names) > 1 else kin} is called {name}"


def _names_after(said: Said, singular_end: int, end: int) -> tuple[list[str], int]:
    called = _CALLED.match(said.folded, end)
    joint = called or _BESIDE.match(said.folded, end)
    name = said.name(joint.end(), announced=called is not None) if joint else ""
    if joint and not name and joint[0] == " ":
        name = _lower_case_name(said, joint.end())
    elif joint and not (name or called) and joint["verb"]:
        name = _lower_case_complement(said, joint.end())
    if (
        not joint
        or not name
        or (not called and said.folded.startswith("'s", joint.end() + len(name)) and joint["verb"])
    ):
        return [], end
    if called and called[0] == " called " and name.islower() and not re.search(r"\b(?:an?|one) ", said.folded[:end]):
        return [], end  # "My sister called earlier."
    names, position = [name], joint.end() + len(name)
    while end > singular_end or said.folded.endswith("kids", 0, end):
        more = _AND.match(said.folded, position)
        if not more or not (name := said.name(more.end(), announced=called is not None)):
            break
        names.append(name)
        position = more.end() + len(name)
    return names, position


def _lower_case_name(said: Said, start: int) -> str:
    """In "my cousin remy lives in Lyon", only its place shows that the word is a name."""
    name = said.name(start, announced=True)
    if not name or name.endswith(("ly", "ed", "ing", "s")) or relation_of(name):
        return ""
    rest = said.folded[start + len(name) :]
    in_company = _IN_COMPANY.search(said.folded, 0, start) is not None
    if is_given_name(name) or (in_company and sounds_like_a_name(name)):
        return name
    return name if re.match(r" (?:lives|works|moved|is an?|is allergic)\b", rest) else ""


def _lower_case_complement(said: Said, start: int) -> str:
    """The words "my vet is ines" give a name, and "my vet is useless" do not."""
    name = said.name(start, announced=True)
    rest = said.folded[start + len(name) :]
    return name if (is_given_name(name) and not rest.startswith("'")) or (sounds_like_a_name(name) and not rest) else ""


def _about_pronoun(said: Said, person: str) -> Iterator[FactCandidate]:
    relation, known_name = subject_parts(person)
    named = _WE_NAMED.match(said.folded)
    if named and relation and not known_name and (name := said.name(named.end(), announced="named" in named[0])):
        yield said.fact(relation, "name", name, text=_naming(relation, [], name))
    if not (pronoun := _PRONOUN.match(said.folded)):
        return
    called = _PRONOUN_CALLED.match(said.folded, pronoun.end())
    if called and (name := said.name(called.end(), announced=True)):
        yield said.fact(relation or UNSTATED, "name", name, text=_naming(relation or "", [], name))
    elif not pronoun["owner"]:
        rest = said.original(pronoun.end(), len(said.folded))
        for attribute, value in statements(said, pronoun.end()):
            if attribute != "goal":
                text = None if person == UNSTATED else f"{known_name or f'My {relation}'}{rest}"
                yield said.fact(person, attribute, value, text=text)


def _name_first(said: Said) -> Iterator[FactCandidate]:
    if not (name := said.name(0)) or relation_of(name) or (name.endswith(("ly", "ing")) and len(name) > 6):
        return
    if found := _NAME_FIRST.match(said.folded, len(name)):
        if not found[0].startswith(",") or said.folded.startswith(",", found.end()):
            relation = relation_of(found["relation"]) or found["relation"]
            yield said.fact(relation, "name", name, text=_naming(found["kin"], [], name))
    elif found := _NO_LONGER_MY.match(said.folded, len(name)):
        yield said.fact(relation_of(found["relation"]) or found["relation"], "name", ENDED + name)
    elif said.folded.startswith((" lives", " works as", " works at", " moved", " is allergic"), len(name)):
        yield from (said.fact(name, *stated) for stated in statements(said, len(name)))


def _successor(said: Said) -> Iterator[FactCandidate]:
    """In "I changed dentists, the new one is Ola", "one" is a dentist."""
    found = _NEW_ONE.search(said.folded, 0, said.clause.asserted_until)
    if not found or not (name := said.name(found.end(), announced=found["called"] is not None)):
        return
    earlier = fold(said.message[: said.clause.start + found.start()][-200:])
    if relation := next(filter(None, map(relation_of, reversed(words(earlier)))), None):
        yield said.fact(relation, "name", name, text=_naming(relation, [], name))


def _introduced(said: Said) -> Iterator[FactCandidate]:
    """A name that is explained afterwards: "lunch with Ola, she's my sponsor"."""
    start = max(said.clause.start - 40, 0)
    for found in _EXPLAINED.finditer(said.message, start, said.clause.start + said.clause.asserted_until):
        name, relation = found["name"], relation_of(found["relation"])
        is_word = has_any(name, FUNCTION_WORDS | lexicon.CALENDAR | lexicon.STATES) or relation_of(name)
        if relation and not is_word and found.start("kin") >= said.clause.start:
            fact = said.fact(relation, "name", name, text=_naming(found["kin"], [], name))
            yield fact.model_copy(update={"quote": found[0], "span": found.span()})


def _favourite(said: Said) -> Iterator[FactCandidate]:
    found = _FAVOURITE.search(said.folded, 0, said.clause.asserted_until)
    value = said.original(0, found.start()) if found else ""
    if found and 0 < len(value.split()) <= 4 and not has_any(value, lexicon.VAGUE | {"he", "she", "they"}):
        yield said.fact(SELF, normal_attribute(found["attribute"]), value)


def _partings(said: Said) -> Iterator[FactCandidate]:
    found = _PARTED.search(said.folded, 0, said.clause.asserted_until)
    if found and not NEGATION.search(said.folded, 0, found.start()) and "almost" not in said.folded:
        relation = relation_of(found["left"] or found["leaver"])
        if relation in _PARTNERS:
            yield said.fact(relation, "status", "separated")


def _attributes(said: Said) -> Iterator[FactCandidate]:
    for my in _MY.finditer(said.folded, 0, said.clause.asserted_until):
        if not _PERSON.match(said.folded, my.start()) and not _SUBORDINATE.search(said.folded, 0, my.start()):
            yield from _attribute(said, SELF, my.end())


def _attribute(said: Said, subject: str, start: int) -> Iterator[FactCandidate]:
    """The phrase "My X is Y", where Y identifies something rather than passing judgement on it."""
    found = _GOAL_IS.match(said.folded, start) or _ATTRIBUTE_IS.match(said.folded, start)
    if not found or has_any(found["attribute"], FUNCTION_WORDS - {"of", "all"}):
        return
    attribute = normal_attribute(found["attribute"])
    if found["called"]:
        attribute, value = f"{attribute} name", said.name(found.end(), announced=True)
    else:
        lead = _LEADS_IN.match(said.folded, found.end()) if attribute in ("birthday", "anniversary", "goal") else None
        value = said.phrase(lead.end() if lead else found.end())
    if fold(value) in lexicon.COLOURS and not attribute.endswith("colour"):
        attribute += " colour"
    if value and attribute not in ("", "name") and (found["called"] or _identifies(attribute, value)):
        yield said.fact(subject, attribute, value)


def _identifies(attribute: str, value: str) -> bool:
    head, parts = attribute.split()[-1], fold(value).split()
    if not parts or NEGATION.match(parts[0]) or attribute.startswith("last ") or attribute == "favourite":
        return False
    if head in ("birthday", "anniversary"):
        return any(word[:3] == month[:3] for word in parts for month in MONTHS) or "/" in value
    if attribute == "goal":
        return not has_any(value, lexicon.HARMFUL_AIMS)
    if attribute.startswith("favourite"):
        return True
    if has_any(value, lexicon.JUDGEMENTS | lexicon.CALENDAR) or head in lexicon.PASSING_THINGS | lexicon.EVENTS:
        return False
    if parts[0] in ("a", "an", "the") or value[0].isdigit() or (value[0].isupper() and not value.isupper()):
        return parts[0] not in lexicon.STATES
    describes = parts[0] in FUNCTION_WORDS | lexicon.STATES or parts[0].endswith(("ing", "ed", "ful", "ly"))
    if attribute in ("job", "employer", "home", "school", "medication"):
        return parts[-1] in lexicon.OCCUPATIONS | lexicon.MEDICINES or parts[0].endswith(lexicon.MEDICINE_ENDINGS)
    return head in lexicon.STATED_ATTRIBUTES and (not describes or attribute in ("likes", "studies"))
