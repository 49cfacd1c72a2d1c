"""Jinja, with escaping always on."""

from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from compete.render.view import as_text


def filled(template: str, **values: Any) -> str:
    environment = Environment(
        loader=PackageLoader("compete.render"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["as_text"] = as_text
    return environment.get_template(template).render(values)
