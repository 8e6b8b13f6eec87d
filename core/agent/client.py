"""One request to a provider, through pydantic-ai. Importing it takes seconds, so it comes late."""

from __future__ import annotations

import asyncio
import contextlib
import dataclasses
import re
import warnings
from collections.abc import Callable, Sequence
from typing import Any

import genai_prices
from pydantic_ai import exceptions
from pydantic_ai.direct import model_request, model_request_stream
from pydantic_ai.messages import (
    ModelMessage,
    ModelRequest,
    ModelResponse,
    SystemPromptPart,
    TextPart,
    UserPromptPart,
)
from pydantic_ai.models import Model, ModelRequestParameters
from pydantic_ai.output import OutputObjectDefinition
from pydantic_ai.settings import ModelSettings

from c89.core.agent import keys, schemas
from c89.core.agent.exchange import Ending, Reply, Trouble
from c89.core.agent.faults import Code, Fault, quoted
from c89.core.agent.prompts import Prompt
from c89.core.agent.settings import PROVIDERS, Settings

_NO_KEY = "none"
_OLLAMA_CONTEXT = 4096
_ENDINGS: dict[str | None, Ending] = {
    "length": "cut-off",
    "content_filter": "refusal",
    "error": "broken",
    "tool_call": "broken",
}


class Client:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._sdk, self._model = _connect(settings)

    async def context(self) -> int | None:
        """How many tokens the model takes, where that can be known."""
        settings = self._settings
        if settings.provider != "ollama":
            return settings.context or self._model.context_window
        # Ollama cuts a long prompt without a word, so its own figure overrules a larger one.
        known = [settings.context, await self._ollama_context()]
        return min(filter(None, known), default=_OLLAMA_CONTEXT)

    def is_strict(self, prompt: Prompt) -> bool:
        """Whether the server will enforce the schema. Otherwise the prompt states it."""
        settings = self._settings
        if settings.schema != "auto":
            return settings.schema == "strict"
        can_enforce = bool(self._model.profile.get("supports_json_schema_output"))
        # Ollama makes a grammar of any schema.
        fits = settings.provider == "ollama" or schemas.fits_strict_mode(prompt.schema)
        return can_enforce and fits

    def cost(self, input_tokens: int, output_tokens: int) -> float | None:
        settings = self._settings
        if settings.price is not None:
            return settings.price.of(input_tokens, output_tokens)
        usage = genai_prices.Usage(input_tokens=input_tokens, output_tokens=output_tokens)
        try:
            price = genai_prices.calc_price(usage, settings.name, provider_id=settings.provider)
        except LookupError:
            return None
        return float(price.total_price)

    async def send(self, prompt: Prompt, turns: Sequence[str], limit: int) -> Reply:
        """Raises Trouble."""
        is_strict = self.is_strict(prompt)
        output = OutputObjectDefinition(
            prompt.schema,
            f"{prompt.role}_{prompt.task}",
            strict=is_strict and schemas.fits_strict_mode(prompt.schema),
        )
        parameters = ModelRequestParameters(
            output_mode="native" if is_strict else "prompted", output_object=output
        )
        reply = await self.exchange(_messages(prompt, turns), parameters, limit)
        return dataclasses.replace(reply, is_strict=is_strict)

    async def exchange(
        self,
        messages: Sequence[ModelMessage],
        parameters: ModelRequestParameters,
        limit: int,
        on_text: Callable[[str], None] | None = None,
    ) -> Reply:
        """With `on_text` the reply is streamed, and it is given the text so far. Raises Trouble."""
        try:
            # The client's own time-out starts again with each byte.
            async with asyncio.timeout(self._settings.timeout):
                response = await self._request(messages, parameters, limit, on_text)
        except Exception as error:
            trouble = self._trouble(error)
        else:
            said = response.text or str((response.provider_details or {}).get("refusal", ""))
            is_call = response.finish_reason == "tool_call" and bool(parameters.function_tools)
            return Reply(
                keys.without_key(said, self._settings).encode(errors="replace").decode(),
                "whole" if is_call else _ENDINGS.get(response.finish_reason, "whole"),
                response.usage.input_tokens,
                response.usage.output_tokens,
                response=response,
            )
        # Raised here, it has no cause whose traceback could show the key.
        raise trouble

    async def close(self) -> None:
        await self._sdk.close()

    async def _request(
        self,
        messages: Sequence[ModelMessage],
        parameters: ModelRequestParameters,
        limit: int,
        on_text: Callable[[str], None] | None,
    ) -> ModelResponse:
        settings = ModelSettings(max_tokens=limit, timeout=self._settings.timeout)
        # Only a local model is sure to take a temperature.
        if self._settings.provider == "ollama":
            settings["temperature"] = 0
        given: dict[str, Any] = {
            "model_settings": settings,
            "model_request_parameters": parameters,
            "instrument": False,
        }
        if on_text is None:
            return await model_request(self._model, messages, **given)
        async with model_request_stream(self._model, messages, **given) as stream:
            async for _ in stream:
                on_text(keys.without_key(stream.get().text or "", self._settings))
        return stream.get()

    async def _ollama_context(self) -> int | None:
        address = f"{self._settings.url.removesuffix('/v1')}/api/show"
        # Whatever is wrong with the server, the request itself will say.
        with contextlib.suppress(Exception):
            shown = await self._sdk.post(
                address, body={"model": self._settings.name}, cast_to=object, options={"timeout": 5}
            )
            found = re.search(r"^num_ctx\s+(\d+)", shown["parameters"], re.MULTILINE)
            return int(found[1]) if found else None
        return None

    def _trouble(self, error: Exception) -> Trouble:
        settings = self._settings
        server, status = settings.shown_url, getattr(error, "status_code", 0)
        said = quoted(keys.without_key(_words_of(error), settings, is_error=True))
        if isinstance(error, TimeoutError | exceptions.ModelTimeoutError):
            text = f"{server} gave no answer within {settings.timeout:g} s (--model-timeout)"
            return Trouble("agent-timeout", text, may_pass=True, may_have_cost=True)
        if isinstance(error, exceptions.ModelConnectionError):
            was_sent = error.phase not in ("pool", "connect")
            text = f"{server} {'broke the connection' if was_sent else 'cannot be reached'}"
            return Trouble("agent-unreachable", text, may_pass=True, may_have_cost=was_sent)
        if not status:
            text = f"the exchange with {server} failed: {said}"
            return Trouble("agent-rejected", text, may_have_cost=True)
        code, what = self._meaning(error, status)
        return Trouble(
            code,
            f"{server} {what} (HTTP {status}: {said})",
            may_pass=code == "agent-overloaded",
            wait=getattr(error, "retry_after", None),
        )

    def _meaning(self, error: Exception, status: int) -> tuple[Code, str]:
        variable = self._settings.key_variable
        if status in (401, 403):
            has_key = keys.key_of(self._settings)
            return "agent-key", f"{'refuses the' if has_key else 'wants a'} key in {variable}"
        if isinstance(error, exceptions.ModelContextWindowExceededError) or status == 413:
            return "agent-context", "finds the piece too large for the model's context"
        if isinstance(error, exceptions.ModelQuotaExceededError):
            return "agent-rejected", "says that the account has no credit"
        if status == 429 or status >= 500:
            return "agent-overloaded", "limits the rate" if status == 429 else "is overloaded"
        return "agent-rejected", "rejects the request"


def _connect(settings: Settings) -> tuple[Any, Model]:
    """The provider's own client, which must not retry by itself, and the model on it."""
    key = keys.key_of(settings)
    is_hosted = settings.provider != "ollama" and settings.url == PROVIDERS[settings.provider].url
    if is_hosted and not key:
        raise Fault("agent-key", f"{settings.model} needs a key: set {settings.key_variable}")
    if not (key.isascii() and key.isprintable()):
        raise Fault("agent-key", f"the key in {settings.key_variable} has characters that none has")
    arguments: dict[str, Any] = {"api_key": key or _NO_KEY, "base_url": settings.url}
    profile: Any = {"supports_json_schema_output": True} if settings.schema == "strict" else None
    warnings.filterwarnings("ignore", module=r"(pydantic_ai|anthropic|openai)\b")
    if settings.provider == "anthropic":
        from anthropic import AsyncAnthropic
        from pydantic_ai.models.anthropic import AnthropicModel
        from pydantic_ai.providers.anthropic import AnthropicProvider

        anthropic = AsyncAnthropic(**arguments, max_retries=0)
        provider = AnthropicProvider(anthropic_client=anthropic)
        return anthropic, AnthropicModel(settings.name, provider=provider, profile=profile)
    from openai import AsyncOpenAI
    from pydantic_ai.models.ollama import OllamaModel
    from pydantic_ai.models.openai import OpenAIChatModel
    from pydantic_ai.providers.ollama import OllamaProvider
    from pydantic_ai.providers.openai import OpenAIProvider

    sdk = AsyncOpenAI(**arguments, max_retries=0)
    if settings.provider == "ollama":
        local = OllamaProvider(openai_client=sdk)
        return sdk, OllamaModel(settings.name, provider=local, profile=profile)
    compatible = OpenAIProvider(openai_client=sdk)
    return sdk, OpenAIChatModel(settings.name, provider=compatible, profile=profile)


def _messages(prompt: Prompt, turns: Sequence[str]) -> list[ModelMessage]:
    first, *rest = [*prompt.examples, *turns]
    opening = ModelRequest([SystemPromptPart(prompt.system), UserPromptPart(first)])
    return [
        opening,
        *(
            ModelRequest([UserPromptPart(text)]) if number % 2 else ModelResponse([TextPart(text)])
            for number, text in enumerate(rest)
        ),
    ]


def _words_of(error: Exception) -> str:
    """The server's own message, where its body has the usual form."""
    body: Any = getattr(error, "body", None)
    for field in ("error", "message"):
        if isinstance(body, dict):
            body = body.get(field, body)
    return str(body or error)
