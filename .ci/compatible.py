"""Fails if a spec breaks what an earlier one offered: compatible.py OLD.yaml NEW.yaml"""

import math
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import yaml

Node = dict[str, Any]

# Releases 1.0 and 1.1 declared these as any text, but the server only ever took the known values.
# It still takes them in every spelling, so making them enums refuses no request that worked.
ALWAYS_CLOSED = (".direction", ".directions[]", ".mode", ".walls", " query view")


def resolved(node: Any, spec: Node) -> Any:
    """The node with every reference written out, and every allOf merged."""
    if isinstance(node, list):
        return [resolved(item, spec) for item in node]
    if not isinstance(node, dict):
        return node
    if "$ref" in node:
        _, section, kind, name = node["$ref"].split("/")
        return resolved(spec[section][kind][name], spec)
    node = {key: resolved(value, spec) for key, value in node.items()}
    for part in node.pop("allOf", []):
        node["type"] = part["type"]
        node["properties"] = node.get("properties", {}) | part.get("properties", {})
        node["required"] = node.get("required", []) + part.get("required", [])
    return node


def alternatives(schema: Node) -> dict[str, Node]:
    """The schema for each JSON type that it allows."""
    if choices := schema.get("oneOf") or schema.get("anyOf"):
        return {kind: it for choice in choices for kind, it in alternatives(choice).items()}
    kinds = schema.get("type", "anything")
    return dict.fromkeys(kinds if isinstance(kinds, list) else [kinds], schema)


def tightened(old: Node, new: Node) -> Iterator[str]:
    for limit in ("minimum", "minLength", "minItems"):
        if new.get(limit, -math.inf) > old.get(limit, -math.inf):
            yield limit
    for limit in ("maximum", "maxLength", "maxItems"):
        if new.get(limit, math.inf) < old.get(limit, math.inf):
            yield limit
    for limit in ("pattern", "format"):
        if new.get(limit) not in (None, old.get(limit)):
            yield limit
    if "enum" in new and not ("enum" in old and set(old["enum"]) <= set(new["enum"])):
        yield "enum"


def schema_breaks(old: Node, new: Node, is_request: bool, at: str) -> Iterator[str]:
    """A request may come to allow more, and a reply less; never the other way round."""
    old_kinds, new_kinds = alternatives(old), alternatives(new)
    narrow, wide = (old_kinds, new_kinds) if is_request else (new_kinds, old_kinds)
    for kind in narrow:
        if "anything" in wide:
            continue
        if kind not in wide:
            yield f"{at}: the type {kind} differs"
            continue
        for name in set(wide[kind].get("required", [])) - set(narrow[kind].get("required", [])):
            yield f"{at}.{name}: whether it is required differs"
        before, after = old_kinds[kind], new_kinds[kind]
        limits = set(tightened(narrow[kind], wide[kind]))
        if "enum" not in before and at.endswith(ALWAYS_CLOSED):
            limits.discard("enum")
        yield from (f"{at}: the {limit} differs" for limit in sorted(limits))
        if "items" in before:
            yield from schema_breaks(before["items"], after["items"], is_request, f"{at}[]")
        for name, field in before.get("properties", {}).items():
            if name in after.get("properties", {}):
                now = after["properties"][name]
                yield from schema_breaks(field, now, is_request, f"{at}.{name}")
            else:
                yield f"{at}.{name}: removed"


def parts(spec: Node) -> Iterator[tuple[str, bool, Node]]:
    """Everything that the spec offers: its name, whether a client sends it, and the thing."""
    for path, item in resolved(spec["paths"], spec).items():
        for method, operation in item.items():
            at = f"{method} {path}"
            yield f"{at} named {operation['operationId']}", False, {}
            security = operation.get("security", spec.get("security")) or [{}]
            yield f"{at} key", True, {"required": {} not in security}
            for param in operation.get("parameters", []):
                yield f"{at} {param['in']} {param['name']}", True, param
            body = operation.get("requestBody", {})
            yield f"{at} body", True, {"required": body.get("required")}
            for media_type, content in body.get("content", {}).items():
                yield f"{at} {media_type}", True, content
            for status, reply in operation["responses"].items():
                yield f"{at} {status}", False, {}
                for name, part in (reply.get("content", {}) | reply.get("headers", {})).items():
                    # The picture of a state is offered by the parameter `format`, listed above.
                    if name != "text/plain" or "application/json" not in reply["content"]:
                        yield f"{at} {status} {name}", False, part


def breaks(old_spec: Node, new_spec: Node) -> Iterator[str]:
    old = {at: part for at, _, part in parts(old_spec)}
    new = {at: (is_request, part) for at, is_request, part in parts(new_spec)}
    yield from (f"{at}: removed" for at in old if at not in new)
    for at, (is_request, part) in new.items():
        is_old_route = " ".join([*at.split()[:2], "key"]) in old
        if is_request and is_old_route and part.get("required"):
            if not old.get(at, {}).get("required"):
                yield f"{at}: now required"
        if at in old:
            yield from schema_breaks(
                old[at].get("schema", {}), part.get("schema", {}), is_request, at
            )


if __name__ == "__main__":
    found = list(breaks(*(yaml.safe_load(Path(name).read_text()) for name in sys.argv[1:3])))
    print("\n".join(found) or "no breaking change")
    sys.exit(bool(found))
