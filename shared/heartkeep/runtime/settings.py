"""Every setting, from `HEARTKEEP_*` variables or a `.env` file. `.env.example` explains them."""

import io
import re
from pathlib import Path
from typing import Annotated, Literal

import httpx
from dotenv import load_dotenv
from pydantic import AfterValidator, Field, SecretStr, ValidationError, ValidationInfo, field_validator
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from heartkeep.contracts.config import Choices, LlmConfig, in_force
from heartkeep.contracts.events import PUBLIC_TYPES
from heartkeep.contracts.users import Country
from heartkeep.contracts.vocabulary import LOCAL, Effort
from heartkeep.problems import Misconfigured, describe
from heartkeep.runtime.paths import expanded

Names = Annotated[list[str], NoDecode]
Location = Annotated[Path, AfterValidator(expanded)]

_WEBHOOK_SECRET = re.compile(r"whsec_(?=.)([A-Za-z0-9+/]{4})*([A-Za-z0-9+/]{2}(==)?|[A-Za-z0-9+/]{3}=?)?")


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="HEARTKEEP_", env_ignore_empty=True, extra="ignore")

    host: str = "127.0.0.1"
    port: int = Field(default=8080, ge=1, le=65535)
    data_dir: Location = Path("heartkeep-data")

    model: str | None = None
    models: Names = []
    api_base: str | None = None
    api_bases: Annotated[dict[str, str], NoDecode] = {}
    reasoning_effort: Effort = "off"
    llm_first_token_seconds: float = Field(default=12, gt=0)
    llm_reply_seconds: float = Field(default=30, gt=0)
    llm_judge: bool = False
    llm_shadow: bool = False
    llm_perception: bool = False
    llm_extraction: bool = True
    prompt_tokens: int = Field(default=6000, ge=600)
    local_model: str = "ggml-org/SmolLM3-3B-GGUF/SmolLM3-Q4_K_M.gguf"
    local_reply_seconds: float = Field(default=300, gt=0, le=540)
    encoder: str = "Xenova/all-MiniLM-L6-v2"

    api_key: SecretStr | None = None
    api_key_previous: SecretStr | None = None
    service_secret: SecretStr | None = None
    cors_origins: Names = []
    allowed_hosts: Names = []
    rate_limit: int = Field(default=60, ge=0)

    database_url: str | None = None
    redis_url: str | None = None
    qdrant_url: str | None = None
    qdrant_api_key: SecretStr | None = None
    perception_url: str = "http://127.0.0.1:8081"
    memory_url: str = "http://127.0.0.1:8082"
    planner_url: str = "http://127.0.0.1:8083"
    responder_url: str = "http://127.0.0.1:8084"
    local_model_url: str | None = None

    policy: Location | None = None
    character: Location | None = None
    crisis_lines: Location | None = None
    country: Country | None = None
    session_idle_minutes: float = Field(default=360, gt=0)
    event_retention_days: float = Field(default=7, gt=0)
    scheduler_seconds: float = Field(default=60, gt=0)
    retention_days: float | None = Field(default=None, gt=0, le=36500)

    webhook_url: SecretStr | None = None
    webhook_secret: SecretStr | None = None
    webhook_events: Names = []

    log_level: Literal["debug", "info", "warning", "error"] = "info"
    log_format: Literal["auto", "json", "text"] = "auto"

    @field_validator("models", "cors_origins", "allowed_hosts", "webhook_events", mode="before")
    @classmethod
    def _split_on_commas(cls, value: object) -> object:
        return [name.strip() for name in value.split(",") if name.strip()] if isinstance(value, str) else value

    @field_validator("api_bases", mode="before")
    @classmethod
    def _model_and_address(cls, value: object) -> object:
        if not isinstance(value, str):
            return value
        pairs = [entry.partition("=") for entry in value.split(",") if entry.strip()]
        bases = {model.strip(): address.strip() for model, _, address in pairs}
        if not all(model and address.startswith(("http://", "https://")) for model, address in bases.items()):
            raise ValueError("each entry must be MODEL=URL, such as ollama_chat/llama3.2=http://127.0.0.1:11434")
        return bases

    @field_validator("log_level", "log_format", "reasoning_effort", mode="before")
    @classmethod
    def _any_case(cls, value: object) -> object:
        return value.lower() if isinstance(value, str) else value

    @field_validator("country", mode="before")
    @classmethod
    def _two_letters(cls, value: object) -> object:
        if isinstance(value, str) and not (len(value) == 2 and value.isascii() and value.isalpha()):
            raise ValueError("must be a country's two-letter ISO 3166 code, such as GB or US")
        return value

    @field_validator("database_url")
    @classmethod
    def _sqlite_at_home(cls, url: str | None) -> str | None:
        scheme, home, rest = (url or "").partition(":///~")
        return f"{scheme}:///{expanded(Path('~' + rest))}" if home and scheme.startswith("sqlite") else url

    @field_validator("api_key_previous")
    @classmethod
    def _beside_a_key(cls, previous: SecretStr | None, others: ValidationInfo) -> SecretStr | None:
        if previous and not others.data.get("api_key"):
            raise ValueError("needs the new key in HEARTKEEP_API_KEY; without one, no key is asked for at all")
        return previous

    @field_validator("webhook_url")
    @classmethod
    def _a_web_address(cls, url: SecretStr | None) -> SecretStr | None:
        if url and not _is_web_address(url.get_secret_value()):
            raise ValueError("must be an http:// or https:// URL, such as https://app.example.org/hooks/heartkeep")
        return url

    @field_validator("webhook_secret")
    @classmethod
    def _able_to_sign(cls, secret: SecretStr | None, others: ValidationInfo) -> SecretStr | None:
        cure = "make one with: echo whsec_$(openssl rand -base64 32)"
        if not secret and others.data.get("webhook_url"):
            raise ValueError(f"is needed with HEARTKEEP_WEBHOOK_URL; {cure}")
        if secret and not _WEBHOOK_SECRET.fullmatch(secret.get_secret_value()):
            raise ValueError(f"must be whsec_ and then base64; {cure}")
        return secret

    @field_validator("webhook_events")
    @classmethod
    def _known_events(cls, names: list[str]) -> list[str]:
        if unknown := [name for name in names if name not in PUBLIC_TYPES]:
            raise ValueError(f"there is no event {unknown[0]}; choose from {', '.join(PUBLIC_TYPES)}")
        return names

    @property
    def api_keys(self) -> list[str]:
        """Those that are accepted, the current one first."""
        return [key.get_secret_value() for key in (self.api_key, self.api_key_previous) if key]

    @property
    def allowed_models(self) -> list[str]:
        return list(dict.fromkeys(filter(None, [self.model, *self.models])))

    def reply_seconds(self, model: str | None) -> float:
        """The most that a reply by `model` may take."""
        return self.local_reply_seconds if model == LOCAL else self.llm_reply_seconds

    def llm_config(self, saved: Choices | None = None) -> LlmConfig:
        defaults = LlmConfig(
            model=self.model,
            judge=self.llm_judge,
            shadow=self.llm_shadow,
            perception=self.llm_perception,
            effort=self.reasoning_effort,
        )
        return in_force(saved, defaults, self.allowed_models)


def load_settings(**overrides: object) -> Settings:
    # Into the environment rather than only into `Settings`, because litellm looks for provider keys there.
    try:
        load_dotenv(stream=io.StringIO(_read_env_file(Path(".env"))))
    except UnicodeEncodeError as error:
        cause = f"a value does not fit this locale's encoding ({error.encoding})"
        raise Misconfigured(f".env: {cause}; set PYTHONUTF8=1") from None
    try:
        return Settings(**{name: value for name, value in overrides.items() if value is not None})  # type: ignore[arg-type]
    except ValidationError as error:
        named = [{**found, "loc": [f"HEARTKEEP_{found['loc'][0]}".upper()]} for found in error.errors()]
        raise Misconfigured(describe(named)) from None


def _is_web_address(text: str) -> bool:
    try:
        url = httpx.URL(text)
        has_host = bool(url.host) and 0 < (url.port or 80) < 2**16
    except (httpx.InvalidURL, ValueError):
        return False
    return url.scheme in ("http", "https") and has_host and not any(map(str.isspace, text))


def _read_env_file(path: Path) -> str:
    wrong_encoding = Misconfigured(f"{path}: its encoding is not UTF-8; save it as UTF-8")
    try:
        # A folder of that name is a virtual environment.
        text = path.read_text(encoding="utf-8-sig") if path.exists() and not path.is_dir() else ""
    except OSError as error:
        raise Misconfigured(f"{path}: cannot be read ({error.strerror})") from None
    except UnicodeDecodeError:
        raise wrong_encoding from None
    if "\0" in text:  # UTF-16 with no BOM is also valid UTF-8.
        raise wrong_encoding
    return text
