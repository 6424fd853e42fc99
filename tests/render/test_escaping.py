from decimal import Decimal

import jinja2
from markupsafe import Markup

from acblmerge.render.theme import Look, Theme

TEMPLATE = """{% macro twice(value) %}{{ value }}{{ value ~ "<" }}{% endmacro %}
{%- for value in values %}{% set kept %}{{ value }}{% endset %}{{ twice(value) }} {{ kept }}|{% endfor %}"""


def test_values_are_escaped_as_jinja_does_even_where_two_are_equal(tmp_path):
    values = ["<b>&'\"", Markup("<b>&'\""), 1, True, 1.0, Decimal("1.0"), Decimal("1.00"), ["<"], None] * 2
    (tmp_path / "own.html").write_text(TEMPLATE, encoding="utf-8")
    ours = Theme(Look(templates=tmp_path)).render("own.html", values=values).decode()
    assert ours == jinja2.Environment(autoescape=True).from_string(TEMPLATE).render(values=values)
    assert ours.startswith("&lt;b&gt;&amp;&#39;&#34;")
