"""Names and homes as they are most plainly stated in Chinese, Spanish, German and French."""

import re
from collections.abc import Iterator

from heartkeep.contracts.cues import SELF, FactCandidate
from heartkeep.text.subjects import relation_of
from heartkeep_perception.cues.clause_values import Said

_STATEMENTS = (
    ("name", re.compile(r"\b(?:me llamo|ich hei(?:ß|ss)e|je m'appelle) (?P<value>[\w-]+)")),
    ("name", re.compile(r"\b(?:mi|meine?|mon|ma) (?P<who>\w+) (?:se llama|hei(?:ß|ss)t|s'appelle) (?P<value>[\w-]+)")),
    ("name", re.compile(r"^我的?(?P<who>\w{1,3}?)??(?:的?名字)?叫(?![我你他她了什])(?P<value>\w{1,4})$")),
    ("home", re.compile(r"(?<!no )\b(?:vivo en|ich (?:wohne|lebe) in|j'habite (?:à|a|en|au)) (?P<value>[\w-]+)")),
    ("home", re.compile(r"^我(?:现在)?(?:住在|搬到了?)(?!哪)(?P<value>\w{2,6}?)了?$")),
)


def foreign_facts(said: Said) -> Iterator[FactCandidate]:
    for attribute, pattern in _STATEMENTS:
        if found := pattern.search(said.folded):
            who = found.groupdict().get("who")
            if subject := relation_of(who) if who else SELF:
                yield said.fact(subject, attribute, said.original(*found.span("value")))
