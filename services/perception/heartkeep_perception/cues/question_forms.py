"""The ways in which people ask about what they have told the companion."""

import re

from heartkeep.text.words import listed
from heartkeep_perception.cues.addressing import FILLER, LEAD_IN, TRAILER
from heartkeep_perception.cues.clause_values import KIN, RELATION


def _pattern(wording: str) -> re.Pattern[str]:
    return re.compile(wording, re.IGNORECASE)


_BE = r"(?:'?s| is| was| are| were)"
_WHAT = r"(?:what|which)"
_WHO = rf"(?P<who>i|my {KIN}{RELATION}s?(?: (?-i:[A-Z])\w+)?|(?-i:[A-Z])\w+)"
_DOES = rf"(?:do|does|did|am|is) {_WHO}(?: currently| still| now| used? to)?"
_OF_A_PERSON = (
    ("home", rf"(?:where|{_WHAT} (?:city|town|country)) {_DOES} (?:live|living|move|based)(?: in| to)?"),
    ("home", rf"{_WHAT} (?:city|town|country) (?:am|is) {_WHO} in(?: now)?"),
    ("employer", rf"(?:where|who|{_WHAT} company) {_DOES} work(?:ing)?(?: for| at)?"),
    ("job", rf"what {_DOES} (?:do (?:for (?:a living|work|a job)|as a job)|work as)"),
    ("job", rf"what (?:job|kind of work) {_DOES} \w+"),
    ("job", rf"what does {_WHO} do"),
    ("origin", rf"where {_DOES} (?:from|come from|grow up)(?: originally)?"),
    ("origin", rf"where was {_WHO} born"),
    ("age", rf"how old {_DOES}"),
    ("studies", rf"{_WHAT}(?: subject)? {_DOES} (?:study|studying|majoring in)"),
    ("school", rf"(?:where|{_WHAT} (?:school|university|college)) {_DOES} (?:study|studying|go to|attend)(?: at)?"),
    ("allergy", rf"what(?: foods?)? {_DOES} allergic to"),
    ("allergy", rf"{_WHAT} allergies {_DOES} have"),
    ("allergy", rf"{_DOES} have any allergies"),
    ("medication", rf"{_WHAT} (?:medications?|meds|medicine|pills|antidepressant|dose) {_DOES} (?:take|taking|on)"),
    ("likes", rf"what {_DOES} (?:like|love|enjoy)(?: doing| to do)?(?: for fun)?"),
    ("allergy", rf"{_DOES} allergic to \w+"),
    ("plays", rf"{_WHAT}(?: instrument| sport)? {_DOES} play"),
    ("car", rf"{_WHAT}(?: car| kind of car)? {_DOES} drive"),
    ("car", rf"{_WHAT}(?: kind of)? car {_DOES} (?:have|own)"),
    ("learning", rf"{_WHAT}(?: language)? {_DOES} learning"),
    ("dislikes", rf"what {_DOES} (?:hate|dislike)"),
    ("diagnosis", rf"what was {_WHO} diagnosed with"),
    ("goal", rf"what {_DOES} (?:training|saving|working) (?:for|towards?)"),
    ("name", rf"what(?:{_BE}| am) {_WHO} (?:called|named)"),
    ("name", rf"what did i (?:name|call) (?=my){_WHO}"),
    ("name", rf"who{_BE} (?=my){_WHO}"),
    ("name", rf"what{_BE} the names? of {_WHO}"),
)
PERSON_QUESTIONS = [(attribute, _pattern(wording)) for attribute, wording in _OF_A_PERSON]
ASKS_US = _pattern(
    rf"{LEAD_IN}(?:(?P<memory>(?:(?:do|did|don'?t) )?(?:(?:you|u|ya) )?(?:still |happen to |even )?"
    r"(?:remember|recall)|remind me(?: of| about)?(?! to))"
    r"|(?:do )?(?:you|u) (?:still )?know|tell me|give me|repeat|read me|say"
    r"|i need(?= my (?:[\w -]+ phrase|mantra|script|[\w']+ (?:number|code|address)$))"
    r"|i(?:'?ve)?(?: \w+ly)? (?:forgot(?:ten)?|forget|(?:can'?t|don'?t)(?: even)? (?:remember|recall)))"
    r"(?: again| back)?,? (?P<rest>.+?)(?: back to me)?"
)
REMINISCING = _pattern(r"you remember|remember (?:when|how|what|the time) (?:i|we)\b")
EMBEDDED = (
    (
        _pattern(r"(what|who|where|when|how old) ((?:my|the) .+?|\w+) (is|was|are|were|am)( \w+(?: to)?)?"),
        r"\1 \3 \2\4",
    ),
    (_pattern(r"((?:what|which)(?: \w+)?|where|who) (i|we) (was|were) (.+)"), r"\1 \3 \2 \4"),
    (_pattern(r"(what(?: \w+)?|where|how old) i'?m\b(.*)"), r"\1 am I\2"),
    (_pattern(r"(where|what) (my .+?|\w+) (live|work|like)s"), r"\1 does \2 \3"),
    (_pattern(r"((?:what|which)(?: \w+)?|where|who) i (.+)"), r"\1 do I \2"),
    (_pattern(r"((?:my|the name of) .+)"), r"what is \1"),
)
OUTER = _pattern(
    rf"[¿¡]?{FILLER}(?P<core>.+?)(?:,? (?:exactly|anyway|these days|lol|right|do you|before|previously))?{TRAILER}\W*"
)
MINE = _pattern(
    rf"(?:{_WHAT}|who(?=\S* (?:is )?my (?:fav|emergency))){_BE} (?:the (?P<of>name|colou?r|date) of )?my"
    r" (?P<what>.+?)(?P<called> called| named)?"
)
THEIRS = _pattern(rf"(?P<who>{KIN}{RELATION}(?: (?-i:[A-Z])\w+)?)(?:'s|s'|s|') (?P<what>.+)")
NAMED_OWNER = _pattern(rf"{_WHAT}{_BE} (?P<who>(?-i:[A-Z])\w+)'s (?P<what>name|job|birthday|age|favou?rite \w+)")
QUALIFIED = _pattern(r"(?P<what>.+?)(?: (?:for|to|with|when|that|i|we|you|from) .*)?")
KEPT = _pattern(
    rf"{_WHAT}{_BE} (?:the|that) (?:\w+ )?(?P<what>grounding phrase|mantra|script|phrase|line|sentence|words)"
    r"(?: (?:that )?(?:i|we|for)\b.*)?"
)
ASKED_TO_KEEP = _pattern(
    r"what(?:(?: \w+)? (?:did|do|have)|(?:'?s| is| was| were) (?:it|(?:the|that) \w+)(?: that)?) i (?:ask|tell|want"
    r"|told)(?:ed)? you to (?:remember|save|keep)(?P<about>.*)"
)
LIKED = _pattern(rf"{_WHAT} (?:kind of |type of |sort of )?(?P<what>\w+) do i (?:like|love|prefer)(?: best| most)?")
CHOSEN = _pattern(rf"{_WHAT} (?P<what>(?:\w+ )?(?:phrase|mantra|script)) did (?:i|we) .+")
TO_SAY = _pattern(
    r"what (?:(?:was|were) (?:i|we) (?:going|supposed|meant|planning)|did (?:i|we) (?:plan|decide|want|agree)) to "
    r"(?:say|tell)(?P<about>.*)"
)
CLIPPED = _pattern(rf"my {KIN}{RELATION}'?s? (?:name|age|job|birthday)")
BARE_KEEPSAKE = _pattern(r"(?:my )?(?P<what>(?:grounding|calming|anchor) (?:phrase|words)|mantra)")
TOLD_YOU = _pattern(
    r"i(?:'?ve)? (?:told you|mentioned)(?: about)? (?P<about>.+?),? (?:didn'?t i|haven'?t i|right|remember)\W*"
)
MARRIED_TO = _pattern(r"who am i (?:married to|engaged to|dating|going out with)")
LEFT_OFF = _pattern(r"where (?:did we (?:leave off|leave it|get to)|were we)(?: last time)?")
WHAT_TO_CALL = _pattern(r"what (?:(?:should|do) (?:you|u) call me|do i (?:go by|like to be called))")
COMING_UP = _pattern(
    r"(?:what(?: do i have| have i got|'?s| is)|(?:do i have|have i got|is there) anything(?: \w+)?)"
    r" (?:coming up|on|planned|booked)(?: for me| this week| next week| soon)?"
    r"|what(?:'?s| is) happening (?:tomorrow|on \w+day|this week(?:end)?|next week)"
)
ASKS_A_DETAIL = _pattern(
    r"(?:why|where|which|who|whether|if|what(?! (?:i|we) (?:said|told)| happened)|how (?:much|many|long))\b"
)
GOES_ON = _pattern(rf"(?:i|i'?m|i'?d|we|was|is)\b|{ASKS_A_DETAIL.pattern}")
NARRATES = _pattern(r"(?:when|what|where|how|why) (?:i|we|my)\b|(?:had|did|was|have) (?:a|an|to|some|the \w+$)\b")
HAS_ANY = _pattern(rf"do i have (?:an? |any )?(?P<who>{RELATION})s?|how many (?P<counted>{RELATION})s? do i have")
WHAT_HAPPENED = _pattern(
    r"what happened (?:at|with|during|on) (?P<about>(?:my|the|that) .+)|how did (?P<event>my .+) go"
    r"|(?:what|why) was i (?:so )?(?P<mood>(?:worried|upset|anxious|stressed|sad|angry|nervous|excited)\b.*)"
)
WHEN = _pattern(
    rf"(?:when|{_WHAT} (?:day|date|time))(?:{_BE} (?P<whose>my|our|the(?= \w+$))| (?:do|did) i have(?: my| the)?)"
    r" (?P<about>.+)"
)
WHO_IS = _pattern(rf"who{_BE} (?P<about>(?:(?:dr|mr|mrs|ms)\.? )?[^\W\d]+)")
HELPED = _pattern(
    r"(?:what|which)(?: (?:technique|trick|exercise|method|strategy)| (?:was|were) (?:it|that \w+|the \w+)(?: that)?"
    r"| has|'?s| (?:things?|stuff)(?: have)?"
    r"| (?:did|do) i (?:say|said|tell you|do that|find))?(?: usually| normally)? "
    r"(?:been helping|helped|worked|(?:calm(?:ed|s)|cheer(?:ed|s)) me(?: down| up)?|ma[dk]es? me feel (?:better|calmer)"
    r"|(?:helps|works)(?= (?:for )?me| when i| (?:with|for) my))\b(?P<about>.*)"
)
PORTRAIT = _pattern(
    r"(?:what(?: else| all)?|how much) (?:(?:do|can) )?(?:you|u) (?:know|remember)"
    r"(?: (?:about|of) (?:me|myself))?(?: so far)?"
    r"|what have i told you(?: about (?:me|myself))?(?: so far)?"
)
_WE_SAID = r"(?:say|said|(?:tell|told) you|mention(?:ed)?|talk(?:ed|ing)?|discuss(?:ed)?|shared?|br(?:ing|ought) up)"
EPISODE = _pattern(
    r"(?:(?:what|who|where|when|how|which)(?: (?!else|exactly)(?P<kind>\w+(?: \w+)??)| \w+)? )?"
    rf"(?:did|have|do(?= \w+ (?:said|told|talked))|were|was(?: it(?: that)?)?) (?:i|we)(?: ever| already| first"
    rf"| last)? {_WE_SAID}"
    r"(?! (?:wrong|something wrong|too much|to (?:him|her|them|deserve|make))\b)(?P<about>.*)"
)
KNOWN_ABOUT = _pattern(r"what do (?:you|u) (?:remember about|know about(?= my | (?-i:[A-Z])\w+$))(?P<about>.+)")
WHICH = _pattern(r"(?:what|which) (?:kind of |type of )?(?P<about>\w+) do i (?:own|speak|support|have)")
RHETORICAL = listed("""
    purpose problem point worth value deal fault life future place option options choice choices next best step move
    problems issue issues meaning reason excuse chance chances rights responsibility alternative destiny calling
    supposed going doing thinking turn wrong use way should role solution lesson
""")
PUBLIC = listed("god jesus right wrong there real responsible")

_FOREIGN = (
    ("name", r"c[oó]mo me llamo|wie hei(?:ß|ss)e ich|comment je m'appelle|我叫什么(?:名字)?"),
    ("name", r"(?:c[oó]mo se llama mi|wie hei(?:ß|ss)t meine?|comment s'appelle m(?:on|a)) (?P<who>\w+)"),
    ("name", r"我的?(?P<who>\w{1,4}?)(?:叫什么(?:名字)?|的名字是什么)"),
    ("home", r"d[oó]nde vivo|wo wohne ich|où (?:est-ce que )?j'habite|我住在?哪[里儿]?"),
    (None, r"(?:te acuerdas de|recuerdas|qué te (?:dije|conté) (?:de|sobre)) (?P<about>.+)"),
    (None, r"(?:erinnerst du dich(?: noch)? an|wei(?:ß|ss)t du noch,?) (?P<about>.+)"),
    (
        None,
        r"(?:(?:est-ce que )?tu te (?:souviens|rappelles)|te (?:souviens|rappelles)-tu) (?:de |du |d')?(?P<about>.+)",
    ),
    (None, r"(?:你还?|还)记得(?P<about>.+?)[吗么]|你还?记不记得(?P<other>.+)"),
)
FOREIGN_QUESTIONS = [(attribute, _pattern(wording)) for attribute, wording in _FOREIGN]
