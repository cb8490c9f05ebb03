"""The config's schema and its reference, from the typed sections. `make reference` writes both."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import yaml

from humansearch.io.shipped import ROOT
from humansearch.models.registry import SHIPPED
from humansearch.study.config import Config

Schema = dict[str, Any]
BEGIN = "<!-- `make reference` writes all below from the settings classes. -->\n"
LIMITS = {
    "minimum": "≥ {:,}",
    "exclusiveMinimum": "> {:,}",
    "maximum": "≤ {:,}",
    "exclusiveMaximum": "< {:,}",
    "maxItems": "up to {}",
}


def files() -> dict[Path, str]:
    schema, page = Config.model_json_schema(), ROOT / "config/README.md"
    tables: dict[str, dict[str, list[tuple[str, str, str]]]] = {}
    for key, *cells in _rows(schema, schema, ""):
        section = re.split(r"[.\[]", key)[0] if "." in key else "Top level"
        tables.setdefault(section, {}).setdefault(key, []).append(tuple(cells))  # type: ignore[arg-type]
    text = page.read_text(encoding="utf-8").partition(BEGIN)[0] + BEGIN
    for section, rows in tables.items():
        text += f"\n## {section}\n\n| Key | Meaning | Values | Default |\n|---|---|---|---|\n"
        for key, kinds in rows.items():
            text += "".join(f"| `{key}` | {' | '.join(each)} |\n" for each in dict.fromkeys(kinds))
    text += _shipped_models()
    # A user's file is layered over ours, so it need hold no key.
    for section in (schema, *schema["$defs"].values()):
        section.pop("required", None)
    return {
        page: text,
        ROOT / "config/schema.json": json.dumps(schema, indent=1, ensure_ascii=False) + "\n",
    }


def _shipped_models() -> str:
    text = (
        "\n## The shipped models\n\nAn entry of the same name in your config changes these keys.\n"
    )
    for kind, key in (("grid", "models"), ("bandit", "bandits.models")):
        text += f"\n| On a {kind}, under `{key}` | Label | Its other keys |\n|---|---|---|\n"
        for name, entry in SHIPPED[kind].items():
            keys = {key: value for key, value in entry.items() if key != "label" and value != {}}
            written = yaml.safe_dump(keys, default_flow_style=True, sort_keys=False, width=1000)
            text += f"| `{name}` | {entry['label']} | `{written.strip()[1:-1]}` |\n"
    return text


def _rows(node: Schema, root: Schema, key: str) -> Iterator[tuple[str, str, str, str]]:
    if "description" in node and "properties" not in node:
        default = node.get("default")
        yield (
            key,
            " ".join(node["description"].split()),
            _values(node),
            f"`{json.dumps(default)}`" if default not in (None, "", [], {}) else "",
        )
        return
    if "$ref" in node:
        yield from _rows(root["$defs"][node["$ref"].rpartition("/")[2]], root, key)
    for name, child in node.get("properties", {}).items():
        yield from _rows(child, root, f"{key}.{name}".lstrip("."))
    for child in [*node.get("anyOf", ()), *node.get("oneOf", ())]:
        yield from _rows(child, root, key)
    for child in node.get("patternProperties", {}).values():
        yield from _rows(child, root, f"{key}.NAME")
    if "items" in node:
        yield from _rows(node["items"], root, f"{key}[]")


def _values(node: Schema) -> str:
    if "anyOf" in node:
        return _values(node["anyOf"][0])
    if options := node.get("enum", [node["const"]] if "const" in node else []):
        return ", ".join(f"`{each}`" for each in options)
    limits = [text.format(node[name]) for name, text in LIMITS.items() if name in node]
    kind = {"array": "list", "object": "mapping", "string": "text", "boolean": "true or false"}.get(
        node["type"], node["type"]
    )
    inner = _values(node["items"]) if {"enum", "const"} & set(node.get("items", ())) else ""
    return " ".join(filter(None, [kind, inner and f"of {inner}", ", ".join(limits)]))


if __name__ == "__main__":
    for path, text in files().items():
        path.write_text(text, encoding="utf-8")
