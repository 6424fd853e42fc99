"""The club's code: a random key, written for a person to copy, that encrypts all that is shared."""

import base64
import hashlib
import re
import secrets
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from acblmerge.support.problems import InputError

if TYPE_CHECKING:  # cryptography is loaded only for a club that shares
    from cryptography.hazmat.primitives.ciphers.aead import AESGCM

SHARED_FOLDER = re.compile(r"acblmerge-shared-[0-9a-f]{12}")
_KEY_BYTES, _CHECK_BYTES, _NONCE_BYTES = 17, 3, 12  # the first two make 32 characters
# Crockford's base 32 has no I, L, O or U, so a 1 or a 0 that is read as a letter is still right.
_USUAL, _PRINTED = "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567", "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
_TO_PRINTED = str.maketrans(_USUAL, _PRINTED)
_FROM_TYPED = str.maketrans(_PRINTED + "OILU", _USUAL + "ABB3")


@dataclass(frozen=True, slots=True)
class ClubCode:
    key: bytes = field(repr=False)

    @classmethod
    def new(cls) -> "ClubCode":
        return cls(secrets.token_bytes(_KEY_BYTES))

    @classmethod
    def parse(cls, typed: str) -> "ClubCode":
        """Read a code in either case, with or without its dashes. A slip in typing it is noticed."""
        letters = re.sub(r"[^0-9A-Z]", "", typed.upper()).translate(_FROM_TYPED)
        data = base64.b32decode(letters) if len(letters) == 32 else b""
        if data[_KEY_BYTES:] != _check(data[:_KEY_BYTES]):
            raise InputError(
                "code-mistyped",
                "That is not a club's code, which has eight groups of four letters and digits. Compare it "
                "with the sheet, and type it again.",
            )
        return cls(data[:_KEY_BYTES])

    @property
    def printed(self) -> str:
        letters = base64.b32encode(self.key + _check(self.key)).decode("ascii").translate(_TO_PRINTED)
        return "-".join(re.findall("....", letters))

    @property
    def folder(self) -> str:
        """The name on the server of what this code opens. The code cannot be worked out from it."""
        return f"acblmerge-shared-{self._derived('folder').hex()[:12]}"

    def encrypt(self, data: bytes, path: str) -> bytes:
        """Encrypt a file so that it opens only under this path, and cannot be passed off as another."""
        nonce = secrets.token_bytes(_NONCE_BYTES)
        return nonce + self._cipher().encrypt(nonce, data, path.encode("ascii"))

    def decrypt(self, data: bytes, path: str) -> bytes | None:
        """None if it has been damaged or altered."""
        from cryptography.exceptions import InvalidTag

        nonce, rest = data[:_NONCE_BYTES], data[_NONCE_BYTES:]
        try:
            return self._cipher().decrypt(nonce, rest, path.encode("ascii"))
        except (InvalidTag, ValueError):
            return None

    def _cipher(self) -> "AESGCM":
        from cryptography.hazmat.primitives.ciphers.aead import AESGCM

        return AESGCM(self._derived("parcels"))

    def _derived(self, purpose: str) -> bytes:
        from cryptography.hazmat.primitives.hashes import SHA256
        from cryptography.hazmat.primitives.kdf.hkdf import HKDF

        return HKDF(SHA256(), 32, None, f"acblmerge {purpose}".encode("ascii")).derive(self.key)


def _check(key: bytes) -> bytes:
    return hashlib.sha256(key).digest()[:_CHECK_BYTES]
