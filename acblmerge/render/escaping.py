"""Has templates escape what they print as Jinja does, but without making a `Markup` of each piece.

Those were an eighth of the time of an event's page, and are only ever joined into text.
"""

from functools import lru_cache

import markupsafe
from jinja2 import nodes
from jinja2.compiler import CodeGenerator, Frame

_escape_text = lru_cache(maxsize=8192)(markupsafe.escape)


def escape(value: object) -> str:
    if type(value) is str:
        return _escape_text(value)
    if type(value) is markupsafe.Markup:
        return value
    return str(value) if type(value) is int else markupsafe.escape(value)


class QuickEscaping(CodeGenerator):
    def visit_Template(self, node: nodes.Template, frame: Frame | None = None) -> None:
        super().visit_Template(node, frame)
        self.writeline(f"from {__name__} import escape")
