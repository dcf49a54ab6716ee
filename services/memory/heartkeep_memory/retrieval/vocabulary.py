"""Words that say little about which memory is meant."""

from heartkeep.contracts.vocabulary import Category
from heartkeep.text.words import MONTHS, WEEKDAYS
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
# Small talk, and the commonest words of any chat. Two texts that share only these are not about the same thing.
FILLER_TERMS = (
    TIME_TERMS
    | RECALL_TERMS
    | frozenset(
        terms(
            """
            hi hey hello bye goodbye ok okay yes yeah yep yea yup nope nah oh ah hm hmm um lol haha wow thanks thank
            thx sorry sure right alright fine good great nice cool bad well maybe perhaps really actually kind kinda
            sort bit lot little pretty quite even always never sometimes often usually already yet else anyway though
            think thought guess feel want wanna need like love try get go gonna come make take give put see look seem
            mean let keep use find help hope wish might must one two first new day evening afternoon way stuff
            everything nothing someone anyone everyone people person idea sound true better best much many every
            appreciate advice suggest suggestion understand agree ill idk dunno lately later soon long hard able
            welcome glad definitely probably exactly honestly name call favorite start ask question answer real normal
            感觉 知道 可以 没有 有点 一下 谢谢 真 好 不 有 想 一个 非常 喜欢
            """
        )
    )
)
