import pytest
from hypothesis import given
from hypothesis import strategies as st

from heartkeep.text.secrets import find_secrets, masked

STATED = [
    "my card is <4111111111111111>, I think",
    "he took my card <4111 1111 1111 1111>.",
    "<5555-5555-5555-4444> is the joint one",
    "<4111.1111.1111.1111> or <3782 822463 10005>",
    "<4111 - 1111 - 1111 - 1111>",
    "<4111\u00a01111\u00a01111\u00a01111>",
    "<4222222222222> and <6011 0009 9013 9424 009>",
    "卡号<４１１１ １１１１ １１１１ １１１１>谢谢",
    "since 2019 <4111 1111 1111 1111> has been my card",
    "<4111 1111 1111 1111> <5555 5555 5555 4444>",
    "<4111 1111 1111 1111> 12/29 <737>",
    "<4111 1111 1111 1111> exp 12/29 cvv <737>",
    "the security code on the back is <737>",
    "CVC: <7373>",
    "my wifi password is <hunter2>",
    "My password is <Maple!Quay71> and she knows it",
    "My password is <Maple71!>",
    "my password is <sunshine>.",
    "my password was <Marmalade> and he guessed it",
    "the password is <blueTeapot> for now",
    "my password's <blue-teapot-river>",
    "the password for my work email is <hunter2>, ugh",
    "the password for ana@example.org is <hunter2>",
    "the password to Office365 is <hunter2>",
    "the password I use everywhere is <hunter2>",
    "my password is now <hunter2>",
    "my password is: <hunter2>",
    "user ana password <hunter22>",
    "I remembered my password, it's <hunter22>",
    "pw: <sunshine> thanks",
    "password = <s3cret>",
    "password=<s3cret>",
    "Password:\n<s3cret>\nsee you",
    '{"password": "<s3cret>"}',
    "my pin's <4471>",
    "My PIN number is <4471>.",
    "PIN <4471>",
    "my pin is <4 4 7 1>",
    "my phone passcode is <447100>",
    "I changed my password to <sunshine>.",
    "changed my password from <hunter2> to <hunter3> today",
    "I reset my pin to <4471>",
    "<hunter2> is my password",
    "ok so <Maple71> is my new bank password",
    "<sunshine> is my password.",
    "<4471> is my pin",
    'my password is "<correct horse battery staple>" ok',
    "my passphrase is ‘<tea for two>’",
    "“<tea for two>” is my password",
    "İİ my password is <hunter2>",
    "mi contraseña es <girasol>",
    "la clave del wifi es <Casa2024>",
    "cambié mi contraseña a <Luna77>",
    "mein WLAN-Passwort lautet <Sommer24!>",
    "ich habe mein Bankpasswort auf <Sommer24> geändert",
    "meine Geheimzahl ist <4471>",
    "mon mot de passe est « <petit chat noir> »",
    "mon mot de passe, c'est <Soleil99>",
    "mdp : <Soleil99>",
    "mon code PIN est <4471>",
    "我的密码是<abc12345>，别告诉别人",
    "我把密码改成了<Lin2024>",
    "银行卡密码<447100>",
    "密码：<４４７１００>",
    "<abc12345>是我的密码",
]
NO_SECRET = [
    "",
    "I forgot my password and cried",
    "I forgot my password and the meeting is 10:30am",
    "I forgot my password, it's 10:30pm and I give up",
    "I typed my password 3 times",
    "my password is too weak",
    "My password is weak.",
    "my password is 12 characters long",
    "my password is case-sensitive",
    "my password was hacked",
    "my password is driving me mad",
    "my password is my dog's name",
    "the password is written on the fridge",
    'it says my password is "incorrect"',
    "what is my password?",
    "The problem is my password.",
    "I gave my password to Daniel.",
    "I sent the password to ana@example.org",
    "I changed my password to keep him out",
    "I changed my password to something else",
    "my password manager is Bitwarden",
    "it is password-protected",
    "my safe word is pineapple",
    "my spin is 1200",
    "the pin is rusty",
    "I can't pin it down, it is 2026 already",
    "la clave es paciencia",
    "olvidé mi contraseña y lloré",
    "mein Passwort ist zu schwach",
    "mon mot de passe est trop court",
    "我忘记密码了，密码是什么",
    "call me on +44 20 7946 0958 or 0049 1512 3456 7890",
    "+4222222222222",
    "from 2026-03-01 2026-03-08, in 2019 2020 2021 2022",
    "order 4111 1111 1111 1112",
    "parcel 411111111111111100000000",
]


@pytest.mark.parametrize("marked", STATED)
def test_only_the_value_of_a_stated_secret_is_hidden(marked: str) -> None:
    pieces = marked.replace(">", "<").split("<")
    text = "".join(pieces)
    spans = find_secrets(text)
    assert [text[start:end] for start, end in spans] == pieces[1::2]
    assert masked(text, spans) == "[hidden]".join(pieces[::2])
    assert find_secrets(masked(text, spans)) == []


@pytest.mark.parametrize("text", NO_SECRET)
def test_talk_about_secrets_and_other_numbers_are_left_alone(text: str) -> None:
    assert find_secrets(text) == []


@given(st.lists(st.sampled_from([*STATED, *NO_SECRET]), max_size=6), st.sampled_from([" ", ". ", "\n"]))
def test_spans_are_in_order_and_masking_is_final(sentences: list[str], between: str) -> None:
    text = between.join(sentences).replace("<", "").replace(">", "")
    spans = find_secrets(text)
    edges = [edge for span in spans for edge in span]
    assert edges == sorted(set(edges))
    assert find_secrets(masked(text, spans)) == []


@pytest.mark.parametrize("filler", ["1111 ", "password ", "pin to ", "is my pw ", '"', "9"])
def test_a_secret_is_found_at_the_end_of_the_longest_message(filler: str) -> None:
    text = (filler * 20_000)[:19_970] + ". my password is hunter2"
    assert find_secrets(text)[-1] == (len(text) - 7, len(text))
