"""Finds a template: the club's own if it has one, else ours."""

import re
from pathlib import Path

import jinja2

from acblmerge.support.resources import shipped
from acblmerge.support.text import decode_text

_INDENT = re.compile(r"^[ \t]+", re.MULTILINE)
_OURS = "default/"  # lets a club's template extend the one that it replaces


class TemplateLoader(jinja2.BaseLoader):
    def __init__(self, overrides: Path | None) -> None:
        self._overrides = overrides

    def get_source(self, environment: jinja2.Environment, template: str) -> tuple[str, str, None]:
        if (
            self._overrides
            and not template.startswith(_OURS)
            and (override := self._overrides / template).is_file()
        ):
            return decode_text(override.read_bytes()), str(override), None
        path = shipped("templates") / template.removeprefix(_OURS)
        if not path.is_file():
            raise jinja2.TemplateNotFound(template)
        # Our indentation is for reading the template; it would be a third of the page.
        return _INDENT.sub("", path.read_text(encoding="utf-8")), str(path), None
