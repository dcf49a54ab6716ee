"""Settings, and the files that they name, are read as written or refused by name."""

import os
from importlib.resources import files

import pytest

from heartkeep.affect import load_character
from heartkeep.crisis import load_lines
from heartkeep.crisis.countries import describe_country
from heartkeep.problems import Misconfigured
from heartkeep.runtime.settings import Settings, load_settings
from heartkeep_cli.evaluation.scenarios import load_scenarios
from heartkeep_responder.policy.policy_file import load_policy

COMPANION = (files("heartkeep.affect") / "characters" / "companion.yaml").read_text()
REGION = "{lines: [{name: Línea, contact: '024'}], emergency: '112'}"
BAD_URLS = [
    "localhost/hunter2",
    "ftp://localhost",
    "http://",
    "http://me:hunter2",
    "http://localhost:99999",
    "http://a b",
]
BAD_SECRETS = ["hunter22", "whsec_", "whsec_hunter2!", "whsec_hunter222", "whsec_hunter2é"]
GOOD = {
    load_character: COMPANION.replace("name: Heartkeep", "name: Zoë"),
    load_policy: "emotion_rules:\n  anger: {tone: cálido}\n",
    load_lines: f"countries:\n  ES: {REGION}\n",
    load_scenarios: "mine:\n- say: Café\n",
}


@pytest.fixture
def file(tmp_path):
    return tmp_path / "mine.yaml"


@pytest.fixture
def env_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(os, "environ", {**os.environ, "HOME": str(tmp_path / "home")})
    return tmp_path / ".env"


@pytest.mark.parametrize(
    ("load", "text", "cause"),
    [
        (load_character, f"name: Wren\n{COMPANION}", "line 4: name"),
        (load_character, COMPANION.replace("{name: present,", "{name: here, name: present,"), r"line \d+: name"),
        (load_policy, "emotion_rules:\n  anger: {tone: a}\n  anger: {tone: b}\n", "line 3: anger"),
        (load_lines, f"countries:\n  ES: {REGION}\n  es: {REGION.replace('024', '717')}\n", "line 3: es"),
        (load_scenarios, "mine:\n- say: Hi\n  say: Bye\n", "line 3: say"),
    ],
    ids=["character", "in a list", "policy", "lines", "scenarios"],
)
def test_a_repeated_key_is_refused_with_its_line(file, load, text, cause):
    file.write_text(text, encoding="utf-8")
    with pytest.raises(Misconfigured, match=rf"mine\.yaml.* {cause} is given twice"):
        load(file)


def test_a_copied_line_and_a_merged_key_lose_nothing_so_they_load(file):
    file.write_text("mine:\n- &first {say: Hi, say: Hi, has: [a]}\n- {<<: *first, say: Bye}\n")
    assert [(step.say, step.has) for step in load_scenarios(file)["mine"]] == [("Hi", ["a"]), ("Bye", ["a"])]


@pytest.mark.parametrize("load", GOOD)
def test_a_yaml_file_is_read_as_unicode_or_refused_for_its_encoding(file, load):
    file.write_text(GOOD[load], encoding="utf-8")
    expected = load(file)
    for encoding in ("utf-8-sig", "utf-16"):
        file.write_text(GOOD[load], encoding=encoding, newline="\r\n")
        assert load(file) == expected
    file.write_text(GOOD[load], encoding="cp1252")
    with pytest.raises(Misconfigured, match="encoding is not UTF-8"):
        load(file)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_an_env_file_is_utf8_with_or_without_a_bom(env_file, encoding):
    env_file.write_text("HEARTKEEP_MODEL=café\nHEARTKEEP_PORT=9000\n", encoding=encoding, newline="\r\n")
    settings = load_settings()
    assert (settings.model, settings.port) == ("café", 9000)


@pytest.mark.parametrize(("comment", "encoding"), [("", "utf-16"), ("", "utf-16-le"), ("café", "cp1252")])
def test_an_env_file_in_another_encoding_is_refused(env_file, comment, encoding):
    env_file.write_text(f"# {comment}\nHEARTKEEP_PORT=9000\n", encoding=encoding)
    with pytest.raises(Misconfigured, match=r"\.env: its encoding is not UTF-8"):
        load_settings()


def test_a_countrys_name_is_refused_with_the_form_that_is_wanted(env_file):
    env_file.write_text("HEARTKEEP_COUNTRY=Spain\n")
    with pytest.raises(Misconfigured, match=r"HEARTKEEP_COUNTRY: .*two-letter ISO 3166"):
        load_settings()


@pytest.mark.parametrize(
    ("name", "value", "cause"),
    [
        *(("WEBHOOK_URL", url, "http:// or https://") for url in BAD_URLS),
        ("WEBHOOK_SECRET", "", "is needed with HEARTKEEP_WEBHOOK_URL"),
        *(("WEBHOOK_SECRET", secret, "whsec_ and then base64") for secret in BAD_SECRETS),
        ("WEBHOOK_EVENTS", "crisis.detected,crisis", "no event crisis; choose from .*user.erased"),
        ("WEBHOOK_EVENTS", "episode", "no event episode"),
        ("API_KEY_PREVIOUS", "hunter2", "needs the new key in HEARTKEEP_API_KEY"),
        *(("RETENTION_DAYS", days, "should be") for days in ("0", "-1", "never", "inf", "nan", "1e9")),
    ],
)
def test_a_bad_setting_for_upkeep_is_named_and_no_secret_is_shown(env_file, name, value, cause):
    given = {"WEBHOOK_URL": "http://127.0.0.1/hunter2", "WEBHOOK_SECRET": "whsec_hunter22", name: value}
    env_file.write_text("".join(f"HEARTKEEP_{key}='{text}'\n" for key, text in given.items()))
    with pytest.raises(Misconfigured, match=f"^HEARTKEEP_{name}: .*{cause}") as refusal:
        load_settings()
    assert "hunter2" not in str(refusal.value)


def test_a_space_copied_from_a_web_page_is_named(file):
    file.write_text(COMPANION.replace("version: 1", "version:\u00a01"), encoding="utf-8")
    with pytest.raises(Misconfigured, match="no-break space"):
        load_character(file)


def test_a_virtual_environment_called_env_is_no_env_file(env_file):
    env_file.mkdir()
    assert load_settings().port == 8080


def test_every_path_setting_may_start_at_home(env_file, tmp_path):
    names = ["data_dir", "policy", "character", "crisis_lines"]
    paths = "".join(f"HEARTKEEP_{name.upper()}=~/{name}\n" for name in names)
    env_file.write_text(f"{paths}HEARTKEEP_DATABASE_URL=sqlite:///~/a.db\n")
    settings = load_settings()
    assert [getattr(settings, name) for name in names] == [tmp_path / "home" / name for name in names]
    assert settings.database_url == f"sqlite:///{tmp_path}/home/a.db"


def test_data_already_in_a_folder_named_tilde_stays_in_use(env_file, tmp_path):
    (tmp_path / "~" / "data").mkdir(parents=True)
    assert Settings(data_dir="~/data").data_dir == tmp_path / "~" / "data"


@pytest.mark.parametrize(
    ("country", "finding"), [("UK", "Samaritans"), ("GE", "Georgia has no lines"), (None, "not set")]
)
def test_a_real_country_passes_with_what_its_users_get(country, finding):
    assert finding in describe_country(country, load_lines(None))


@pytest.mark.parametrize(("country", "advice"), [("ZH", "CN for China"), ("SP", "ES for Spain"), ("QQ", "ISO 3166")])
def test_a_code_of_no_country_is_refused_with_a_suggestion(country, advice):
    with pytest.raises(Misconfigured, match=advice):
        describe_country(country, load_lines(None))


def test_the_operators_own_lines_make_any_code_a_country(file):
    file.write_text(f"countries:\n  XK: {REGION}\n", encoding="utf-8")
    assert describe_country("XK", load_lines(file)) == "XK: Línea"
