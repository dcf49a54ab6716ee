"""Words that say little about which memory is meant."""

from heartkeep.contracts.vocabulary import Category
from heartkeep.text.words import FILLER_WORDS, MONTHS, WEEKDAYS
from heartkeep_memory.retrieval.terms import terms

TIME_TERMS = frozenset(
    terms("yesterday today tonight tomorrow ago last next recently weekend week month year morning night since")
    + terms(" ".join(WEEKDAYS + MONTHS))
)
# How a question points at the past, as opposed to what it asks about.
RECALL_TERMS = frozenset(
    terms(
        """
        remember recall remind tell told say said mention talk chat discuss speak share conversation session know ever
        bring earlier previous previously time back anything something thing happen please still last
        提到 聊 说 跟 还 过 事 事情
        """
    )
)
# How a message asks for help or an opinion, whatever its subject.
ADVICE_TERMS = frozenset(
    terms("tip thoughts opinion cope handle deal recommend supposed wrong weird crazy overreacting believe fix pls plz")
)
# Words that name a whole part of life, as a thin remark does: "work was awful".
AREA_TERMS: dict[Category, frozenset[str]] = {
    "work": frozenset(terms("work job career shift workplace boss manager colleague coworker")),
    "study": frozenset(terms("school uni university college study class exam homework coursework")),
    "money": frozenset(terms("money finances debt bills broke skint cash")),
    "family": frozenset(terms("family parents")),
    "romance": frozenset(terms("relationship marriage dating partner breakup")),
    "friendship": frozenset(terms("friend friendship mates")),
    "health": frozenset(terms("health illness symptoms pain")),
}
PEOPLE_TERMS = frozenset(
    terms(
        """
        mother father parents sister brother son daughter child baby grandmother grandfather gran nan grandad grandson
        granddaughter aunt uncle cousin niece nephew wife husband partner boyfriend girlfriend fiance fiancee ex friend
        mate roommate flatmate housemate neighbor landlord boss manager colleague coworker teacher tutor classmate
        mentor coach therapist counsellor counselor psychiatrist doctor gp dentist dog puppy cat kitten pet
        妈妈 母亲 爸爸 父亲 姐姐 妹妹 哥哥 弟弟 儿子 女儿 奶奶 外婆 爷爷 外公 妻子 老婆 丈夫 老公 朋友 老板 同事
        """
    )
)
# Manners, verdicts and talk about the talk. One may be what a message is about, but it picks out no memory.
_CHAT_TERMS = frozenset(
    terms(
        """
        advice agree answer appreciate ask bad best better call cool favorite find fine first glad good goodbye great
        hard help hope idea long look love mean name new nice normal people person put question real sorry sound start
        suggest suggestion thought true two understand use welcome wish
        感觉 知道 可以 没有 有点 一下 谢谢 真 好 不 有 想 一个 非常 喜欢
        """
    )
)
# Fillers whose term can be the point all the same: "finally" and "finals", "passed away", "I have nobody".
_ALSO_SUBJECTS = frozenset(terms("finals complete total shed down away nobody"))
# Two texts that share only these are not about the same thing.
FILLER_TERMS = TIME_TERMS | RECALL_TERMS | _CHAT_TERMS | (frozenset(terms(" ".join(FILLER_WORDS))) - _ALSO_SUBJECTS)
