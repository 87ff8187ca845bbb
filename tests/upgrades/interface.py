"""What other programs, scripts and bookmarks can rely on, one line for each thing."""

import hashlib
import re
from pathlib import Path

import click
import yaml
from django.urls import get_resolver

from flipsum.cli import main

ROOT = Path(__file__).parent.parent.parent
SCHEMA = ROOT / "docs" / "openapi.yaml"
APPS = ("flipsum", "school", "games", "analytics", "tutoring", "privacy", "dashboards")


def interface():
    addresses = routes(get_resolver().url_patterns)
    return sorted({*addresses, *api(), *commands(), *variables(), *migrations()})


def routes(patterns, prefix="/"):
    for pattern in patterns:
        # What the code calls a part of the address is its own business.
        address = prefix + re.sub(r"<(\w+):\w+>", r"<\1>", str(pattern.pattern))
        if hasattr(pattern, "url_patterns"):
            yield from routes(pattern.url_patterns, address)
        else:
            yield f"route {address}"


def api():
    schema = yaml.safe_load(SCHEMA.read_text("utf-8"))
    for address, methods in schema["paths"].items():
        for method, operation in methods.items():
            yield f"api {method} {address}"
            for parameter in operation.get("parameters", ()):
                if parameter["in"] == "query":
                    yield f"api {method} {address}?{parameter['name']}"
    for name, shape in schema["components"]["schemas"].items():
        yield from (f"api {name}.{key}" for key in shape.get("properties", shape.get("enum", ())))


def commands():
    context = click.Context(main)
    for name in main.list_commands(context):
        yield f"command {name}"
        for parameter in main.get_command(context, name).params:
            if isinstance(parameter, click.Option):
                choices = getattr(parameter.type, "choices", [""])
                for flag in (*parameter.opts, *parameter.secondary_opts):
                    yield from (f"command {name} {flag} {each}".strip() for each in choices)


def variables():
    for path in (ROOT / "flipsum").rglob("*.py"):
        for name in re.findall(r'"(FLIPSUM_\w+|DATABASE_URL|REDIS_URL)"', path.read_text("utf-8")):
            yield f"setting {name}"


def migrations():
    """With a digest, as a database that has run a migration never runs an edit of it."""
    for app in APPS:
        for path in (ROOT / app / "migrations").glob("0*.py"):
            digest = hashlib.sha256(path.read_text("utf-8").encode()).hexdigest()
            yield f"migration {app}.{path.stem} {digest[:16]}"
