"""Earlier names, until the last imports of them have gone."""

from acblmerge.support.digests import digest as digest
from acblmerge.support.store import Store

Cache = Store
