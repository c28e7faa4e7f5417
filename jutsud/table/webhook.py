"""The values of a `request`. Links and headers hold secrets, so no error repeats them."""

import json
import re
from typing import Annotated, Any
from urllib.parse import urlsplit

from pydantic import AfterValidator, BeforeValidator, ValidationInfo, WithJsonSchema

from jutsud.table.document import JSON_LITERAL, Quoted
from jutsud.table.values import SCALAR_SCHEMA, is_nothing

_HEADER_NAME = re.compile(r"[A-Za-z0-9!#$%&'*+.^_`|~-]+")


def _link(text: str) -> str:
    try:
        parts = urlsplit(text)
        valid = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        valid = False
    if not valid or not text.isprintable():
        raise ValueError("expected a link that starts with http:// or https:// and names a host")
    return text


def json_value(value: Any) -> Any:
    """Numbers, true, false and null as JSON spells them, unless quoted. `on` and `007` are text."""
    if isinstance(value, dict):
        return {str(key): json_value(item) for key, item in value.items()}
    if isinstance(value, list):
        return [json_value(item) for item in value]
    if isinstance(value, str):
        is_literal = not isinstance(value, Quoted) and JSON_LITERAL.fullmatch(value)
        return json.loads(value) if is_literal else str(value)
    return value


def _body(value: object, info: ValidationInfo) -> object:
    if not info.context:
        return value
    if not isinstance(value, dict | list):
        raise ValueError("expected fields or a list, like {colour: red}")
    return json.dumps(json_value(value))


def _headers(value: object) -> object:
    if isinstance(value, tuple):
        return value
    if is_nothing(value):
        return ()
    if not isinstance(value, dict) or not all(map(_HEADER_NAME.fullmatch, value)):
        raise ValueError("expected names and values, like {X-Token: abc}")
    if not all(isinstance(text, str) and text.isprintable() for text in value.values()):
        raise ValueError("each needs a value on one line, like {X-Token: abc}")
    return tuple(value.items())


Link = Annotated[str, AfterValidator(_link)]
JsonText = Annotated[
    str | None, BeforeValidator(_body), WithJsonSchema({"type": ["object", "array"]})
]
Headers = Annotated[
    tuple[tuple[str, str], ...],
    BeforeValidator(_headers),
    WithJsonSchema({"type": ["object", "null"], "additionalProperties": SCALAR_SCHEMA}),
]
