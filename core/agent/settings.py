"""What an agent's options mean."""

from __future__ import annotations

import os
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NoReturn
from urllib.parse import urlsplit

from c89.core.errors import UsageError

HOME_VARIABLE = "C89_AGENT_HOME"

_NUMBER = r"[0-9]{1,12}(?:\.[0-9]{1,12})?|\.[0-9]{1,12}"
_MULTIPLES = {"": 1, "k": 1_000, "m": 1_000_000}
_SECONDS_IN = {"s": 1, "min": 60}
_USUAL_RATE = "600/min"


@dataclass(frozen=True)
class Provider:
    key_variable: str
    url_variable: str
    url: str
    concurrency: int = 8
    timeout: int = 120


PROVIDERS = {
    "anthropic": Provider("ANTHROPIC_API_KEY", "ANTHROPIC_BASE_URL", "https://api.anthropic.com"),
    "openai": Provider("OPENAI_API_KEY", "OPENAI_BASE_URL", "https://api.openai.com/v1"),
    # It answers one request at a time, and perhaps on a CPU.
    "ollama": Provider("OLLAMA_API_KEY", "OLLAMA_BASE_URL", "http://localhost:11434/v1", 2, 600),
}


@dataclass(frozen=True)
class Price:
    """In dollars for a million tokens."""

    input: float
    output: float

    def of(self, input_tokens: int, output_tokens: int) -> float:
        return (self.input * input_tokens + self.output * output_tokens) / 1_000_000


@dataclass(frozen=True)
class Rate:
    calls: int
    seconds: int


@dataclass(frozen=True)
class Budget:
    amount: float
    is_money: bool

    def show(self, amount: float) -> str:
        return show_dollars(amount) if self.is_money else f"{int(amount):,} tokens"


@dataclass(frozen=True)
class Settings:
    """Those of one role. `context` and `max_output` are in tokens, and None where not given."""

    provider: str
    name: str
    url: str
    key_variable: str
    rate: Rate
    concurrency: int
    timeout: float
    context: int | None
    max_output: int | None
    price: Price | None
    schema: str
    definition: str
    uses_cache: bool
    has_shadow: bool

    @property
    def model(self) -> str:
        return f"{self.provider}:{self.name}"

    @property
    def shown_url(self) -> str:
        """Without the parts that may hold a password or a key."""
        parts = urlsplit(self.url)
        return f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{parts.path}"

    @property
    def lane(self) -> str:
        """The calls of one lane count against one rate limit."""
        return f"{self.shown_url} {self.key_variable} {self.rate.calls}/{self.rate.seconds}"


def show_dollars(amount: float) -> str:
    return f"${amount:,.2f}" if amount >= 1 or amount == 0 else f"${amount:.4f}"


def settings_of(role: str, options: Mapping[str, str]) -> Settings:
    provider_name, name = _model(role, options.get("model", ""))
    provider = PROVIDERS[provider_name]
    url = options.get("url") or os.environ.get(provider.url_variable) or provider.url
    return Settings(
        provider_name,
        name,
        _url(url, provider_name),
        _key_variable(options.get("key_variable") or provider.key_variable),
        _rate(options.get("rate") or _USUAL_RATE),
        _count(options, "concurrency") or provider.concurrency,
        _seconds(options.get("timeout") or str(provider.timeout)),
        _count(options, "context"),
        _count(options, "max_output"),
        _price(options["price"]) if options.get("price") else None,
        _choice(options, "schema", ("auto", "strict", "prompted")),
        options.get("definition", ""),
        _choice(options, "cache", ("true", "false")) == "true",
        _choice(options, "shadow", ("false", "true")) == "true",
    )


def shared_option(key: str, every_agents: Sequence[Mapping[str, str]]) -> str:
    values = {options.get(key, "") for options in every_agents}
    if len(values) > 1:
        raise UsageError(f"agents share one {key}: give it once, as the option agent.{key}")
    return values.pop()


def budget_of(text: str) -> Budget | None:
    if not text:
        return None
    written = text.lower().replace(" ", "").replace("_", "")
    if money := re.fullmatch(rf"\$({_NUMBER})|({_NUMBER})(?:usd|\$)", written):
        return Budget(float(money[1] or money[2]), is_money=True)
    tokens = re.fullmatch(rf"({_NUMBER})([km]?)(?:tokens?)?", written)
    if tokens is None or ("." in tokens[1] and not tokens[2]):
        _refuse("--budget", "tokens, as in 50000 or 2M, or dollars, as in 1.50usd", text)
    return Budget(round(float(tokens[1]) * _MULTIPLES[tokens[2]]), is_money=False)


def home_of(given: str | None) -> str:
    """The folder of the store."""
    state = os.environ.get("XDG_STATE_HOME") or os.path.expanduser("~/.local/state")
    return os.path.abspath(given or os.environ.get(HOME_VARIABLE) or os.path.join(state, "c89"))


def _model(role: str, text: str) -> tuple[str, str]:
    providers = ", ".join(PROVIDERS)
    if not text:
        raise UsageError(
            f"an agent plays {role}, but no model is named: add --model PROVIDER:NAME, where "
            f"PROVIDER is one of {providers}"
        )
    provider, _, name = text.partition(":")
    if provider not in PROVIDERS or not name:
        _refuse("--model", f"[ROLE=]PROVIDER:NAME, where PROVIDER is one of {providers}", text)
    return provider, name


def _url(text: str, provider: str) -> str:
    try:
        parts = urlsplit(text)
        is_sound = parts.scheme in ("http", "https") and bool(parts.hostname) and parts.port != 0
    except ValueError:
        is_sound = False
    if not is_sound:
        # It is not repeated, since it may hold a password.
        raise UsageError("--model-url takes an address such as http://localhost:8080/v1")
    path = parts.path.rstrip("/")
    # Anthropic's client adds the version by itself, and Ollama has it at a fixed place.
    if provider == "anthropic":
        path = path.removesuffix("/v1")
    elif provider == "ollama" and not path:
        path = "/v1"
    return parts._replace(path=path).geturl()


def _key_variable(text: str) -> str:
    # What is given by mistake is likely to be a key, so it is not repeated.
    if not re.fullmatch(r"[A-Z_][A-Z0-9_]*", text) and text not in os.environ:
        raise UsageError("--model-key takes the name of an environment variable, and never a key")
    return text


def _rate(text: str) -> Rate:
    found = re.fullmatch(r"([1-9][0-9]{0,8})(?:/(s|min))?", text)
    if found is None:
        _refuse("--model-rate", "a number of calls, as in 50/min or 2/s", text)
    return Rate(int(found[1]), _SECONDS_IN[found[2] or "min"])


def _price(text: str) -> Price:
    found = re.fullmatch(rf"\$?({_NUMBER}),\$?({_NUMBER})", text.replace(" ", ""))
    if found is None:
        _refuse("--model-price", "dollars for a million tokens in and out, as in 3,15", text)
    return Price(float(found[1]), float(found[2]))


def _seconds(text: str) -> float:
    if not re.fullmatch(_NUMBER, text) or float(text) == 0:
        _refuse("--model-timeout", "a number of seconds, above 0", text)
    return float(text)


def _count(options: Mapping[str, str], key: str) -> int | None:
    text = options.get(key)
    if text and not re.fullmatch(r"[1-9][0-9]{0,8}", text):
        _refuse(f"an agent's option '{key}'", "a whole number, 1 or more", text)
    return int(text) if text else None


def _choice(options: Mapping[str, str], key: str, choices: tuple[str, ...]) -> str:
    """The first choice is the default."""
    text = options.get(key) or choices[0]
    if text not in choices:
        _refuse(f"an agent's option '{key}'", " or ".join(choices), text)
    return text


def _refuse(what: str, wanted: str, given: str) -> NoReturn:
    raise UsageError(f"{what} takes {wanted}; not '{given}'")
