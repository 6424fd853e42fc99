"""Keeps the parts of a page about a club's whole history, so that a new game works out only its own."""

from collections.abc import Callable
from typing import TypeVar, TypeVarTuple

from acblmerge.support.cache import Cache, digest, encoded
from acblmerge.support.resources import program_digest

Part = TypeVar("Part")
Arguments = TypeVarTuple("Arguments")


def remembered(
    cache: Cache | None,
    slot: str,
    kind: type[Part],
    make: Callable[[*Arguments], Part],
    *arguments: *Arguments,
) -> Part:
    """Return `make(*arguments)`, which must depend on nothing else. A slot keeps only its latest value."""
    if cache is None:
        return make(*arguments)
    version = digest(encoded((program_digest(), make.__qualname__, arguments), in_order=True))
    if (part := cache.get("parts", slot, kind, version)) is None:
        cache.put("parts", slot, part := make(*arguments), version)
    return part
