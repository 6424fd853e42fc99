"""Reads the club's own pages: a folder of Markdown, with the pictures and PDFs that it links to.

A file that no page links to is not published, and neither is one that names a hidden person.
"""

import io
import logging
import posixpath
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import takewhile
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import unquote

from acblmerge.build.censor import Censor
from acblmerge.build.people import People
from acblmerge.build.pictures import page_picture
from acblmerge.model import paths
from acblmerge.model.people import name_key
from acblmerge.model.phrases import listed
from acblmerge.render.club.own_pages import OwnPage
from acblmerge.support import limits
from acblmerge.support.problems import Problem, Problems
from acblmerge.support.store import Derived, Store
from acblmerge.support.text import decode_text

if TYPE_CHECKING:
    from markdown_it.token import Token

_PICTURES = (".jpg", ".jpeg", ".png", ".gif", ".webp")
_NOT_MARKDOWN = (".txt", ".markdown", ".doc", ".docx", ".html")  # Notepad adds .txt unasked
# Markdown allows no space or backslash in a link, but names on Windows have both.
_FILE_LINK = re.compile(r"\]\(([^()<>\"\n]+\.(?:md|pdf|jpe?g|png|gif|webp))\)", re.IGNORECASE)
_ELSEWHERE = re.compile(r"[a-z][a-z+.-]+:|/|#|\.\./.*\.html\b", re.IGNORECASE)
_EMAIL = re.compile(r"(?<![\w.+-])[\w.+-]+@[\w.-]*\w")
_MENU_ORDER = re.compile(r"^\d{1,2}[ ._-]+(?=\D)")


@dataclass(slots=True)
class OwnPages:
    pages: list[OwnPage] = field(default_factory=list)
    files: paths.Files = field(default_factory=dict)  # their pictures and PDFs
    doubts: list[Problem] = field(default_factory=list)
    to_look_at: list[str] = field(default_factory=list)  # files that may still give a hidden person away


def read_own_pages(
    folder: Path | None, people: People, problems: Problems, *, tell_all: bool = False
) -> OwnPages:
    """With `tell_all`, say where hiding may not have been enough."""
    if folder is None:
        return OwnPages()
    if not folder.is_dir():
        problems.warn(
            "page-left-out",
            f"{folder} is not a folder, so the club's pages are left out. Correct `pages:` in club.yaml.",
        )
        return OwnPages()
    found = _PagesFolder(folder, people.censor, problems).read()
    found.doubts = [doubt for doubt in found.doubts if not people.is_accepted(doubt)]
    problems.extend(found.doubts)
    if tell_all and found.to_look_at:
        problems.note(
            "look-at-pages",
            "Hidden names are taken out of the club's pages, but a face, a telephone number or a name in a "
            f"picture is not. Look at {listed(list(dict.fromkeys(found.to_look_at)))}.",
        )
    return found


class _PagesFolder:
    def __init__(self, folder: Path, censor: Censor, problems: Problems) -> None:
        from markdown_it import MarkdownIt  # only for a club that has pages

        self._markdown = MarkdownIt("commonmark", {"html": False, "breaks": True}).enable("table")
        self._folder, self._censor, self._problems = folder, censor, problems
        found = {file.relative_to(folder).as_posix(): file for file in folder.rglob("*") if file.is_file()}
        # Windows ignores case, so a link that works there must work everywhere.
        self._files = {name.casefold(): found[name] for name in sorted(found) if "/." not in f"/{name}"}
        self._addresses: dict[Path, str] = {}  # within the site; "" for a file that is left out
        self._found = OwnPages()

    def read(self) -> OwnPages:
        for file in self._files.values():
            if file.parent == self._folder and file.suffix.lower() in _NOT_MARKDOWN:
                self._leave_out(file, "does not end in .md", "Save it as plain text, with that ending.")
        sources = [self._files[name] for name in sorted(self._files, key=_in_order) if name.endswith(".md")]
        texts = {source: self._content(source, limits.YAML_BYTES) for source in sources}
        for source in sources:
            self._addresses[source] = self._new_address(source, ".html") if texts[source] else ""
        self._found.pages = [self._page(source, decode_text(text)) for source, text in texts.items() if text]
        return self._found

    def _page(self, source: Path, text: str) -> OwnPage:
        tokens = self._markdown.parse(_FILE_LINK.sub(lambda link: f"](<{link[1]}>)".replace("\\", "/"), text))
        for token in tokens:
            if token.children:
                token.children = list(self._linked(token.children, source))
            self._censor_block(token, source)
        self._found.doubts += self._censor.surname_doubt(self._shown(source), "\n".join(map(_words, tokens)))
        title = self._censor.without_names(_name_as_words(source))
        if tokens and tokens[0].type == "heading_open" and _words(tokens[1]):
            title, tokens = _words(tokens[1]), tokens[3:]
        for token in tokens:
            token.tag = "h2" if token.tag == "h1" else token.tag
        paragraphs = (_words(t) for t, before in zip(tokens[1:], tokens, strict=False) if before.tag == "p")
        html = self._markdown.renderer.render(tokens, self._markdown.options, {})
        first = next(filter(None, paragraphs), "")
        return OwnPage(self._addresses[source], title, first, html, in_menu=source.parent == self._folder)

    def _linked(self, parts: list["Token"], source: Path) -> Iterator["Token"]:
        """Give links and pictures their addresses in the site. A link with none leaves just its words."""
        from markdown_it.token import Token

        is_linking = False
        for place, part in enumerate(parts):
            if part.type in ("link_open", "image"):
                within = takewhile(lambda each: each.type != "link_close", parts[place:])
                label = _words(part) if part.type == "image" else "".join(map(_words, within))
                target = str(part.attrs.get("href") or part.attrs.get("src") or "")
                address = target and self._address(target, source, label)
                if part.type == "link_open":
                    part.attrs, is_linking = {"href": address}, bool(address)
                elif address.startswith(posixpath.relpath(paths.OWN_PICTURES, paths.OWN_PAGES)):
                    part.attrs = {"src": address, "loading": "lazy"}
                elif address:  # a page loads nothing from another host, and cannot show a PDF
                    yield Token("link_open", "a", 1, attrs={"href": address})
                    yield Token("text", "", 0, content=label or unquote(target))
                    part = Token("link_close", "a", -1)
                if not address:
                    continue
            elif part.type == "link_close" and not is_linking:
                continue
            yield part

    def _address(self, target: str, source: Path, label: str) -> str:
        if self._names_hidden(label) or self._spells_hidden(unquote(target)):
            self._found.to_look_at.append(self._shown(source))
            return ""
        name, sign, fragment = target.partition("#")
        within = posixpath.join(source.parent.relative_to(self._folder).as_posix(), unquote(name))
        file = self._files.get(posixpath.normpath(within).casefold())
        if not file or file.suffix.lower() not in (".md", ".pdf", *_PICTURES):
            if _ELSEWHERE.match(target):
                return target
            if target.startswith("www."):
                return f"https://{target}"
            self._leave_out(source, f"links to {unquote(name)}, which is no page, picture or PDF there")
            return ""
        if file not in self._addresses:
            self._addresses[file] = self._pdf(file) if file.suffix.lower() == ".pdf" else self._picture(file)
        address = self._addresses[file]
        return address and posixpath.relpath(address, paths.OWN_PAGES) + sign + fragment

    def _picture(self, file: Path) -> str:
        picture = page_picture(file, self._problems)
        self._found.files |= picture
        if picture and self._censor.hides_anyone:
            self._found.to_look_at.append(self._shown(file))
        return next(iter(picture), "")

    def _pdf(self, file: Path) -> str:
        if not (data := self._content(file, limits.FILE_BYTES)):
            return ""
        if self._censor.hides_anyone:
            text = Store.default().value(Derived(f"text of {file}", _pdf_text, (data,)))
            if not text.strip():
                self._found.to_look_at.append(self._shown(file))
            elif self._censor.surname_in(text) and self._names_hidden(text):
                self._leave_out(file, "names a hidden player", "Save it again without the name.")
                return ""
            self._found.doubts += self._censor.surname_doubt(self._shown(file), text)
        address = self._new_address(file, ".pdf")
        self._found.files[address] = data
        return address

    def _censor_block(self, block: "Token", source: Path) -> None:
        """Where bold type or a link splits a name, the block loses its formatting."""
        if not self._names_hidden(_words(block)):
            return
        self._found.to_look_at.append(self._shown(source))
        for part in (block, *(block.children or ())):
            part.content = self._censored(part.content)
        if block.children and self._names_hidden(words := _words(block)):
            plain = self._censored(words)
            block.children = [block.copy(type="text", content=plain, children=None)]

    def _censored(self, text: str) -> str:
        text = _EMAIL.sub(lambda found: "" if self._spells_hidden(found[0]) else found[0], text)
        return self._censor.without_names(text)

    def _names_hidden(self, text: str) -> bool:
        return self._censored(text) != text

    def _spells_hidden(self, address: str) -> bool:
        """As `ann.abel@example.org` and `ann_abel.jpg` do."""
        words = re.sub(r"[\W\d_]+", " ", address)
        return self._censor.without_names(words) != words

    def _content(self, file: Path, limit: int) -> bytes:
        try:
            if file.stat().st_size <= limit:
                return file.read_bytes()
            self._leave_out(file, f"is larger than {limit // 1024:,} KB", "Make it smaller.")
        except OSError as error:
            self._leave_out(file, f"cannot be opened ({error.strerror})", "Close any program that has it.")
        return b""

    def _new_address(self, file: Path, suffix: str) -> str:
        words = name_key(self._censor.without_names(_name_as_words(file)))
        stem = "-".join(re.findall(r"[a-z0-9]+", words))[:60] or "page"
        tried = (f"{paths.OWN_PAGES}{stem}{f'-{n}' if n > 1 else ''}{suffix}" for n in range(1, 10_000))
        return next(address for address in tried if address not in self._addresses.values())

    def _leave_out(self, file: Path, cause: str, advice: str = "Correct the link.") -> None:
        self._problems.warn("page-left-out", f"{self._shown(file)} {cause}, so that is left out. {advice}")

    def _shown(self, file: Path) -> str:
        return str(file.relative_to(self._folder.parent))


def _in_order(name: str) -> str:
    """Sort `2 Lessons` before `10 Board`."""
    return re.sub(r"\d+", lambda number: number[0].zfill(9), name)


def _name_as_words(file: Path) -> str:
    words = re.sub(r"[_-]+", " ", _MENU_ORDER.sub("", file.stem))
    return words[:1].upper() + words[1:]


def _words(token: "Token") -> str:
    """Return the text that a reader sees."""
    if token.children is None:
        return " " if token.type.endswith("break") else token.content
    return "".join(_words(part) for part in token.children if part.type != "image").strip()


def _pdf_text(data: bytes) -> str:
    """Return "" for a scan, or for a file that cannot be read."""
    from pypdf import PdfReader

    logging.getLogger("pypdf").setLevel(logging.CRITICAL)
    try:
        reader = PdfReader(io.BytesIO(data))
        text = "\n".join(page.extract_text() for page in reader.pages)
        return text.strip() and "\n".join((text, *map(str, (reader.metadata or {}).values())))
    except Exception:  # pypdf raises many kinds
        return ""
