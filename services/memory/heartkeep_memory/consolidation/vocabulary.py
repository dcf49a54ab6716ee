"""The small words, in five languages, by which a model's sentence is compared with the user's.

They never find a fact. A word that is missing here mostly costs a dropped operation, which leaves memory as it was.
"""

from heartkeep.text.words import FILLER_WORDS, FUNCTION_WORDS, HARMFUL, MONTHS, NUMBERS, PRONOUNS, WEEKDAYS, listed

ELIDED = listed("c d j l m n qu s t")
CONJUNCTIONS = tuple(f" {word} " for word in listed("and but because y pero porque und aber weil et mais"))

SPEAKER = listed("i i'm im i've ive i'd i'll we we're we've yo soy estoy tengo nosotros ich wir je j' nous")
POSSESSIVES = listed("my our mi mis nuestro nuestra mein meine meinen meinem meiner unser unsere mon ma mes notre 我")
OTHERS = PRONOUNS | listed("their they're they've she'd he'd she'll he'll")
POINTERS = OTHERS | listed("it its that there allí eso dort da là ça c' 它 那")

NEGATIONS = listed("""
    no not never nor neither none nobody nothing without cannot dont doesnt didnt isnt wasnt arent werent cant wont
    havent hasnt hadnt couldnt wouldnt nunca jamás ni nadie nada sin tampoco nicht nie niemals kein keine keinen keinem
    keiner nichts niemand ohne ne n' pas jamais aucun aucune rien sans 不 没 无 未
""")
CONDITIONS = listed("if unless suppose imagine si wenn falls 若 假")
HEDGES = CONDITIONS | listed("""
    maybe perhaps might could would should i'd wish want wants wanna hope hoping almost nearly whether probably thinking
    quizá quizás ojalá quiero quiere quisiera gustaría casi vielleicht würde wäre hätte möchte könnte hoffe peut
    aimerais voudrais veux espère presque 想 望 许
""")
PAST = listed("was were had wasn't weren't era fue fui estaba tenía war waren hatte était étais avait avais 曾 过")
ENDINGS = listed("""
    quit quitted stopped ended cancelled canceled finished left fired sold split divorced broke former ex used
    dejé dejó terminé terminó cancelado cancelada canceló cancelaron gekündigt aufgehört abgesagt vorbei getrennt
    quitté arrêté annulé annulée terminé fini 辞 戒 消 束
""")
CHANGES = ENDINGS | listed("""
    moved changed switched instead postponed rescheduled actually meant mudé mudó mudado cambié cambió aplazado
    umgezogen gezogen gewechselt verschoben déménagé changé reporté 搬 换 改
""")
NO_MORE = listed("anymore longer ya mehr plus 再")
"""With a negation."""
SETTLED = listed("""
    went passed done sorted solved resolved aprobé salió resuelto bestanden lief geschafft passé réglé 完
""")
LOSSES = listed("""
    died dead death passed lost funeral late gone left widow widower divorced broke split murió muerto muerta muerte
    falleció perdí dejó gestorben starb tot tod verstorben verloren verlassen mort morte décédé décédée perdu quitté
    死 世 逝 走 离
""")
UNSAFE = HARMFUL | listed("""
    beber emborracharme cerveza vino pastillas drogas cortarme morir trinken alkohol bier wein tabletten drogen ritzen
    sterben boire alcool bière vin cachets drogue couper mourir 酒 药 毒 割 死
""")

GRAMMAR = (FUNCTION_WORDS | SPEAKER | POSSESSIVES | OTHERS | NEGATIONS | {f"{word}'" for word in ELIDED}) | listed("""
    user called named name al a está están unos unas su sus llama llamo llamado llamada bin sind habe hat haben im am an
    als mit bei von aus nach für einen einem einer heißt heiße namens suis sont ai à au aux dans pour avec chez comme
    appelle 的 是 在 有 了 很 也 和 个 叫 们 吗 呢 吧 啊
""")
"""What a sentence may gain or lose and still say the same."""
PADDING = FILLER_WORDS | listed("""
    started began new big little currently bueno pues hola ahora hoy jetzt heute halt eigentlich bon alors maintenant
    enfin 现 今 天 就 都 还
""")
DATES = frozenset([*MONTHS, *WEEKDAYS, *NUMBERS]) | listed("today tonight tomorrow yesterday week weekend month year")
NARRATION = listed("""
    talked talking spoke discussed shared described felt feeling feel worried asked later today afterwards finally
    hablé habló conté contó hoy luego sprach erzählte heute dann parlé raconté aujourd'hui ensuite
    用 户 谈 聊 说 提 到 感 觉 得 今 天
""")
"""What a summary may add."""
