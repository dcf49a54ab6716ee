import pytest

from heartkeep.crisis import load_lines, screen
from heartkeep.crisis.countries import iso_names
from heartkeep.crisis.place_names import place_names
from heartkeep.text.words import is_cjk

STATED = {
    "GB": [
        "I'm in the UK, who can I call?",
        "i'm in the U.K. and i can't cope",
        "I live in Leeds, England",
        "im in northern ireland",
        "I'm 16 and live in Scotland",
        "I told you I'm in Wales",
        "I'm from the UK, is there a helpline?",
        "who do I call if I'm in Britain",
        "UK",
        "I'm not in the US, I'm in the north of England",
        "ich bin im Vereinigten Königreich",
        "我现在在英国，可以打给谁？",
    ],
    "IE": ["im in ireland", "In Ireland.", "who can I call in Ireland?", "Ireland. Who can I ring?"],
    "AU": ["I live in Australia", "I'm in New South Wales", "im in sydney australia", "I've just moved to Australia"],
    "CA": [
        "I want to kill myself, I'm in Canada",
        "I'm from India but I live in Canada. Who can I call?",
        "My sister is in France and I'm in Canada",
        "I'm a student in Canada",
        "j'habite au Canada",
    ],
    "US": ["I'm in the States", "I'm in the U.S.", "im in the us rn", "I live in New Mexico", "vivo en EE. UU."],
    "ES": [
        "estoy en España",
        "vivo en Sevilla, España",
        "I'm in Spain on holiday, I live in the UK",
        "I'm in a hotel in Spain",
        "we're in Spain until Friday",
    ],
    "DE": ["Ich wohne in Deutschland", "bin gerade in Deutschland, wen kann ich anrufen?"],
    "FR": ["Je suis en France, qui appeler ?", "I'm in Spain. Sorry, I'm in France"],
    "CN": ["我在中国", "我住在中國大陸"],
    "NO": ["I'm in Norway"],
    "NG": ["I live in Lagos, Nigeria"],
    "KR": ["I'm in South Korea"],
    "TT": ["I live in Trinidad and Tobago"],
    "MX": ["estoy en México"],
    "AT": ["ich lebe in Österreich"],
}


@pytest.mark.parametrize(("text", "country"), [(text, code) for code, texts in STATED.items() for text in texts])
def test_where_someone_says_they_are(text, country):
    assert screen(text).country == country


@pytest.mark.parametrize(
    "text",
    [
        "my sister is in France",
        "my sister is in France, who can I call?",
        "my sister needs a helpline in France, who can I call?",
        'My brother texted "I\'m in France"',
        "I was in Spain last year",
        "we were in Spain when it happened",
        "I used to live in Canada",
        "I wish I lived in Australia",
        "I want to live in Ireland",
        "when I'm in Spain I feel better",
        "I'm in Spain next week",
        "I pretend I'm in France",
        "I'm not in the UK",
        "I don't live in America",
        "I'm from India",
        "I'm in love with someone in Canada",
        "I'm in bed missing Ireland",
        "I'm in shock, England lost",
        "I'm in tears, Jordan",
        "Jordan",
        "I'm in hell, help us",
        "I live in South America",
        "no estoy en España",
        "mi hermana vive en Francia",
        "estoy en reunión",
        "ich bin in Spanien gewesen",
        "quand je suis en Espagne ça va mieux",
        "去年我在美国",
        "我在美国的姐姐不理我",
        "我姐姐在法国",
    ],
)
def test_other_places_are_not_theirs(text):
    assert screen(text).country is None


@pytest.mark.parametrize(
    ("text", "asks"),
    [
        ("who can I call", True),
        ("is there a crisis line I could try?", True),
        ("what was that number again", True),
        ("¿a quién puedo llamar?", True),
        ("Wen kann ich anrufen?", True),
        ("qui puis-je appeler ?", True),
        ("我可以打给谁", True),
        ("I rang a helpline once", False),
        ("I don't want a hotline", False),
        ("what is the number one reason to stay", False),
    ],
)
def test_asking_whom_to_call(text, asks):
    assert screen(text).asks_for_line is asks


def test_every_country_has_an_english_name():
    assert {screen(f"I'm in {name}").country for name in place_names().codes if name.isascii()} == set(iso_names())


def test_every_shipped_country_has_a_chinese_name():
    assert {code for name, code in place_names().codes.items() if is_cjk(name)} >= set(load_lines(None).countries)
