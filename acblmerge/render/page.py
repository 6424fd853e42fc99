"""A page of a site, before it is made."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVarTuple

from acblmerge.model import paths
from acblmerge.render.theme import Theme

Inputs = TypeVarTuple("Inputs")


@dataclass(frozen=True, slots=True)
class Page:
    """It is made again only when its inputs change, so give it no more than it shows.

    They are plain values; summaries, bare or in a list; or `Derived`, which is loaded only then.
    """

    path: str
    render: Callable[..., paths.Files]  # may give other files beside the page
    inputs: tuple[object, ...]
    menu: str = ""  # its label, if it is in the menu


def page(
    path: str, render: Callable[[Theme, *Inputs], paths.Files], *inputs: *Inputs, menu: str = ""
) -> Page:
    """Return a `Page` whose inputs mypy has checked, which it cannot do for those that are `Derived`."""
    return Page(path, render, inputs, menu)
