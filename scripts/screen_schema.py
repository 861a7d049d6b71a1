"""Print the screen model's JSON schema, from which the page gets its types."""

import json
from typing import Annotated, Any, Literal, get_origin

import msgspec

from kortnet.engine import screen
from kortnet.engine.cards import SUITS

# msgspec spells an alias out wherever it is used, and the page wants it by name.
ALIASES = {
    name: msgspec.json.schema(kind)
    for name, kind in vars(screen).items()
    if get_origin(kind) in (Literal, Annotated)
}


def _for_typescript(field: Any) -> Any:
    if isinstance(field, list):
        return [_for_typescript(one) for one in field]
    if not isinstance(field, dict):
        return field
    field = {key: _for_typescript(value) for key, value in field.items() if key != "default"}
    if "prefixItems" in field:  # the generator knows a tuple only by its older spelling
        field["items"] = field.pop("prefixItems")
    names = (name for name, alias in ALIASES.items() if alias == field)
    return next(({"$ref": f"#/$defs/{name}"} for name in names), field)


def schema() -> dict[str, Any]:
    roots, parts = msgspec.json.schema_components([screen.Screen, screen.Cue])
    for part in parts.values():
        fields = part["properties"].items()
        part["properties"] = {name: _for_typescript(field) for name, field in fields}
        part["additionalProperties"] = False
    parts["Action"] |= {"properties": {"do": {"type": "string"}}, "additionalProperties": True}
    parts["Job"]["required"].remove("do")  # the page also runs errands of its own
    suit = {"Suit": {"enum": SUITS}}  # in Python it is a pattern
    return {"title": "Model", "anyOf": roots, "$defs": parts | ALIASES | suit}


if __name__ == "__main__":
    print(json.dumps(schema()))
