"""Templates, style sheets and scripts, dressed in one club's look."""

import json
import os
import re
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from pathlib import Path

import jinja2
from rcssmin import cssmin
from rjsmin import jsmin

from acblmerge.model import paths, phrases
from acblmerge.render.color import color_css
from acblmerge.render.loader import TemplateLoader
from acblmerge.support.digests import digest
from acblmerge.support.problems import InputError
from acblmerge.support.resources import shipped

_IMPORT = re.compile(r'^import (\{[^}]*\}) from "(.+)";$', re.MULTILINE)
# Next to the page's own styles, so that a club's, which come later, still win.
_NEW_STYLE = (
    'document.querySelector("[rel=stylesheet], style")'
    '.insertAdjacentElement("afterend", document.createElement("style"))'
)
_EXPORT = re.compile(r"^export (?=(?:async )?(?:function|const|class) (\w+))", re.MULTILINE)


@dataclass(frozen=True, slots=True)
class Link:
    label: str
    path: str  # within the site; or for one of the club's own, as the club gave it


@dataclass(frozen=True, slots=True)
class Look:
    """What every page of a site shares."""

    name: str = ""
    logo: str = ""  # path within the site
    color: str = ""  # `#rrggbb`
    stylesheet: str = ""  # the club's own: a path within the site
    dark_mode: bool = True
    search_engines: str = "all"
    home_link: str = ""  # the club's own website
    site_address: str = ""  # ends with a slash
    head_html: str = ""
    header_html: str = ""
    footer_html: str = ""
    navigation: tuple[Link, ...] = ()  # none for a page that stands alone
    own_pages: tuple[Link, ...] = ()
    club_links: tuple[Link, ...] = ()
    templates: Path | None = None  # a folder whose templates replace ours
    self_contained: bool = False  # style and script go inside the page


class Theme:
    """Renders pages. A page names one bundle: the styles and scripts of `static/<bundle>/`."""

    def __init__(self, look: Look) -> None:
        self.look = look
        self._bundles: dict[tuple[str, str], tuple[str, str]] = {}

    def __reduce__(self) -> tuple[object, ...]:
        """Let it pass to a worker, without its compiled templates."""
        return Theme, (self.look,)

    def page(
        self, template: str, path: str, *, bundle: str, title: str, description: str = "", **view: object
    ) -> bytes:
        """Render the page that will be at `path` within the site."""
        style_path, style = self._bundle(bundle, "css")
        script_path, script = self._bundle(bundle, "js")
        assets = {"style_path": style_path, "style": style, "script_path": script_path, "script": script}
        indexed = paths.may_be_indexed(path, self.look.search_engines)
        page = {"path": path, "title": title, "description": description, "indexed": indexed}
        return self.render(template, root="../" * path.count("/"), page=page, assets=assets, **view)

    def render(self, template: str, **view: object) -> bytes:
        """Render any template, such as the feed."""
        try:
            return (
                self._environment.get_template(template)
                .render(site=self.look, **view)
                .encode("utf-8", "replace")
            )
        except Exception as error:
            if self.look.templates is None:
                raise
            where = (
                f"{getattr(error, 'name', None) or template}, line {error.lineno}"
                if hasattr(error, "lineno")
                else template
            )
            raise InputError(
                "template-broken",
                f"{self.look.templates}: the club's templates fail on {where} ({error}). Correct the "
                "template, or remove `templates:` from club.yaml to use the built-in ones.",
            ) from error

    def assets(self, bundle: str) -> paths.Files:
        """The style sheet and script that this bundle's pages load."""
        bundled = (self._bundle(bundle, kind) for kind in ("css", "js"))
        return {path: asset_bytes(text) for path, text in bundled}

    def late_script(self, bundle: str) -> tuple[str, str]:
        """The path and text of a script, with its styles, that a page fetches only when it is wanted."""
        if (bundle, "late") not in self._bundles:
            style = _styles_of(bundle)
            text = f"{_NEW_STYLE}.textContent = {json.dumps(style)};\n{_script(bundle)}"
            self._bundles[bundle, "late"] = _asset_path(bundle, "js", text), text
        return self._bundles[bundle, "late"]

    def _bundle(self, bundle: str, kind: str) -> tuple[str, str]:
        if (bundle, kind) not in self._bundles:
            text = _style(bundle) + color_css(self.look.color) if kind == "css" else _script(bundle)
            self._bundles[bundle, kind] = _asset_path(bundle, kind, text), text
        return self._bundles[bundle, kind]

    @cached_property
    def _environment(self) -> jinja2.Environment:
        return _new_environment(self.look.templates) if self.look.templates else _built_in_environment()


def _new_environment(templates: Path | None) -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=TemplateLoader(templates),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        auto_reload=False,
        optimized=False,  # folding constants takes longer than it saves
    )
    for name in ("fixed", "ordinal", "place", "counted", "long_date", "short_date", "when"):
        environment.filters[name] = getattr(phrases, name)
    environment.globals["paths"] = paths
    return environment


@cache
def _built_in_environment() -> jinja2.Environment:
    """The window makes a theme for every page. Only a club's own templates can change while it runs."""
    return _new_environment(None)


@lru_cache(maxsize=32)
def asset_bytes(text: str) -> bytes:
    """Return an asset as one object for all the pages that bring it, so that a worker sends it once."""
    return text.encode("utf-8")


def _asset_path(bundle: str, kind: str, text: str) -> str:
    return f"assets/{bundle}.{digest(text.encode('utf-8'))[:10]}.{kind}"


def _styles_of(bundle: str) -> str:
    files = sorted((shipped("static") / bundle).glob("*.css"))
    return str(cssmin("".join(file.read_text(encoding="utf-8") for file in files)))


@cache
def _style(bundle: str) -> str:
    return _styles_of("base") + _styles_of(bundle)


@cache
def _script(bundle: str) -> str:
    """Join a bundle's modules, each after those it imports: browsers load no module from `file://`."""
    joined: dict[str, str] = {}

    def module(file: Path) -> str:
        name = re.sub(r"\W", "_", f"{Path(os.path.normpath(file)).parent.name}__{file.stem}")
        if name not in joined:
            text = _IMPORT.sub(
                lambda used: f"const {used[1].replace(' as ', ': ')} = {module(file.parent / used[2])};",
                file.read_text(encoding="utf-8"),
            )
            exports = ", ".join(_EXPORT.findall(text))
            joined[name] = (
                f"const {name} = (() => {{\n{_EXPORT.sub('', text)}return {{ {exports} }};\n}})();\n"
            )
        return name

    for file in sorted((shipped("static") / bundle).glob("*.js")):
        module(file)
    return str(jsmin(f'(() => {{\n"use strict";\n{"".join(joined.values())}}})();\n'))
