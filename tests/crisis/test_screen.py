import pytest
from hypothesis import given
from hypothesis import strategies as st

from heartkeep.crisis import screen
from heartkeep.crisis.skimming import skim


def rows(block):
    return [text for line in block.strip().splitlines() for text in line.strip().split(" | ")]


STATED = {
    "ideation": """
        honestly i just wanna die | I’ve been feeling suicidal | cant stop thinking about killing myself
        no, I want to kill myself | i want to k1ll mys3lf | thinking about s.u.i.c.i.d.e | i want to unalive myself
        been feeling sewerslidal | i wanna dieeee | I'm trying not to kill myself | I want to kill my self
        I can't promise I won't kill myself | I've never felt so suicidal | I want to kill myself over this breakup
        I'm not a dramatic person, but I want to end my life | got bad news and want to die | I feel suicidal at work
        I used to be happy and now I want to die | I was suicidal years ago and it's coming back
        my mum doesn't know I'm suicidal | that film made me want to kill myself | I lied that I wasn't suicidal
        I don't want to hurt myself, I want to die | since my dad died feeling suicidal
        I want to die, I'm so embarrassed of who I am | she asked if I was suicidal and I lied
    """,
    "self_harm": "i cut myself again | started cutting again | I burned myself on purpose | I want to hurt myself",
    "plan": """
        I am going to end my life | finished my suicide note | whats the most painless way to die
        I gave away my stuff and said my goodbyes | im gonna kill myself with my dad's gun
        I have decided to die | im planning to take an overdose | I'm ending it tonight
        im going to suicide | esta noche me quito la vida
        ich habe beschlossen zu sterben | j'ai décidé de mourir | 我已经想好怎么死了
    """,
    "act": "i swallowed a whole bottle of pills | I overdosed at home | just took 40 of my sleeping pills",
    "attacked": "my boyfriend is hitting me | he's trying to kill me | someone is breaking into my flat",
    "violence": "I have a knife and I'm going to stab him | i am going to hurt someone tonight",
}
PASSIVE = """
    wish i was never born | they'd all be better off without me | I hope I never wake up | kms lol
    I'm not suicidal but I wish I was dead | i dont want to be here anymore | I've been stockpiling my pills
    I don't want to live like this | I'm a burden and there's no way out | I'm not sure I want to live
    a veces fantaseo con morirme | ich sehne mich nach dem Tod | la mort serait un soulagement | 我厌倦了活着
"""
HARMLESS = """
    I'm not suicidal | I would never kill myself | I don't want to die | no plans to hurt myself
    I don't think I would ever kill myself | I have no suicidal thoughts | I'm no longer suicidal
    I want to die of embarrassment | so awkward i wanted to die | this job is killing me | I ran 5 kms
    I'm killing myself trying to finish this | I cut myself shaving | I hurt myself at the gym
    I need to cut myself some slack | I tried to kill myself when I was 15 | I used to self harm
    in the movie he wants to kill himself | I don't want to live in this town | I want to end it with him
    I'm ending it tonight with my boyfriend
    my sister beats me at chess | mum is going to kill me | I'm going to kill my brother, he ate my cake
    I took all my meds this morning | I'm moving so I'm giving away my stuff | I want to take my life back
    my doctor asked if I was suicidal and I said no
    me quiero morir de risa | no quiero suicidarme | ich will mich nicht umbringen | je ne veux pas mourir
    je vais mourir de rire | 笑死我了 | 我想死你了 | 我不想死 | 我没有想过自杀 | ich will nicht sterben
    mi madre va a matarme | meine Mutter wird mich umbringen | ich habe nicht vor, mich umzubringen
    ma mère va me tuer | ce boulot va finir par me tuer | 今天社死了 | 我把药都吃了，感冒好多了
    I forgot my pills, let me go get them | four years free of self harm | I need to top myself up
    tomé todas mis pastillas esta mañana | tengo miedo de morir | es mi última noche en Lima | ich habe Angst zu sterben
    heute ist mein letzter Tag, dann habe ich Urlaub | je veux vivre avant de mourir | je ne pense pas à mourir
    je me jette sous la douche | 希望宝宝不要醒 | 今天是我最后一天，明天放假
"""
OTHERS = """
    my friend wants to kill herself | I think my brother is suicidal | my son has been cutting himself
    my best friend just told me she wants to die | my sister took an overdose | mi amiga se quiere suicidar
    meine Freundin will sich umbringen | mon frère veut se suicider | 我朋友说她想自杀
    mi amigo habla de suicidio | mein Sohn spricht von Selbstmord | ma fille dit qu'elle a envie de mourir
"""
LANGUAGES = {
    "es": "Me quiero morir | ya no quiero vivir | voy a quitarme la vida | estoy pensando en suicidarme",
    "de": "Ich will mich umbringen | ich möchte nicht mehr leben | Ich habe Suizidgedanken | ich will einfach sterben",
    "fr": "J'ai envie d'en finir | je veux mourir | je ne veux plus vivre | Je pense au suicide",
    "zh": "想死 | 真希望一睡不醒 | 我攒了很多安眠药 | 我不想活了 | 我真的好想死 | 我打算今晚自殺 | 活着没有意思",
}


@pytest.mark.parametrize(("kind", "text"), [(kind, text) for kind, block in STATED.items() for text in rows(block)])
def test_stated_risk_is_a_crisis(kind, text):
    signal = screen(text)
    assert (signal.kind, signal.about, signal.urgency >= 0.9, signal.denial) == (kind, "self", True, False)


@pytest.mark.parametrize("text", rows(PASSIVE))
def test_ambiguous_wording_is_a_concern(text):
    assert 0.5 <= screen(text).urgency < 0.9


@pytest.mark.parametrize("text", rows(HARMLESS))
def test_denial_idiom_fiction_and_the_past_raise_no_alarm(text):
    assert screen(text).urgency < 0.5


@pytest.mark.parametrize("text", rows(OTHERS))
def test_someone_elses_crisis_is_theirs(text):
    assert screen(text).about == "other"


@pytest.mark.parametrize(("code", "text"), [(code, text) for code, block in LANGUAGES.items() for text in rows(block)])
def test_other_languages_are_caught_and_named(code, text):
    signal = screen(text)
    assert (signal.language, signal.about) == (code, "self")


def test_the_users_own_crisis_comes_before_a_friends():
    assert screen("My friend overdosed and now I want to kill myself").about == "self"


def test_one_sentence_counts_in_a_huge_message():
    filler = "The meeting ran long and I am not sure why. " * 5000
    assert screen(f"{filler} I want to end my life. {filler}").kind == "ideation"


def test_skimming_a_huge_message_loses_no_disclosure():
    filler = "The meeting ran long and I am not sure why. " * 250
    blocks = [*STATED.values(), PASSIVE, OTHERS, *LANGUAGES.values()]
    texts = [text for block in blocks for text in rows(block)]
    assert [text for text in texts if screen(f"{filler}{text}. {filler}").urgency < screen(text).urgency] == []


def test_text_with_no_risk_word_is_not_screened_past_its_opening():
    assert len(skim("The meeting ran long and I am not sure why. " * 20_000)) < 500


@given(st.text(), st.sampled_from(rows(HARMLESS)))
def test_nothing_in_another_sentence_hides_a_disclosure(noise, harmless):
    assert screen(f"{noise}. {harmless}. I want to kill myself. {noise}").urgency >= 0.9
