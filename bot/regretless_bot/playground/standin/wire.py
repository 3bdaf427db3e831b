"""What crosses the wire: request parameters and refusals."""

import json
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any, TypeVar

from regretless.errors import RegretlessError

Json = dict[str, Any]
Clock = Callable[[], float]
T = TypeVar("T")

# Clients send strings as they are and everything else as JSON, so only the name tells them apart.
STRING_FIELDS = frozenset(
    {"text", "caption", "callback_query_id", "url", "secret_token", "file_id", "language_code"}
    | {"inline_query_id", "inline_message_id"}
)


class NotPossible(RegretlessError):
    """A person was told to do something that Telegram's apps would not let them do."""


class ApiError(Exception):
    """Telegram's refusal of a request from the bot."""

    def __init__(self, status: int, description: str, **parameters: int) -> None:
        super().__init__(description)
        self.status = status
        self.description = description
        self.parameters = parameters

    def to_json(self) -> Json:
        body: Json = {"ok": False, "error_code": self.status, "description": self.description}
        return body | ({"parameters": self.parameters} if self.parameters else {})


def bad_request(reason: str, **parameters: int) -> ApiError:
    return ApiError(400, f"Bad Request: {reason}", **parameters)


def forbidden(reason: str) -> ApiError:
    return ApiError(403, f"Forbidden: {reason}")


def too_many_requests(seconds: int) -> ApiError:
    return ApiError(429, f"Too Many Requests: retry after {seconds}", retry_after=seconds)


def decode(fields: Mapping[str, Any]) -> Json:
    parameters = dict(fields)
    for name, value in fields.items():
        if isinstance(value, str) and name not in STRING_FIELDS:
            with suppress(ValueError):
                parameters[name] = json.loads(value)
    return parameters


def field(source: object, name: str, kind: type[T], default: T) -> T:
    """An optional field of a JSON object, refused if it has another type."""
    if not isinstance(source, dict):
        raise bad_request(f'expected an object with the field "{name}"')
    value = source.get(name)
    if value is None:
        return default
    if kind is int and isinstance(value, float):
        value = int(value)
    if not isinstance(value, kind):
        raise bad_request(f'field "{name}" must be of type {kind.__name__}')
    return value


def present(**fields: Any) -> Json:
    """Telegram leaves empty and false optional fields out."""
    return {name: value for name, value in fields.items() if value}
