"""Authenticated encryption of stored text."""

import hashlib
import os

from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import AESGCM

from db.errors import WrongKey

_NONCE_BYTES = 12


class Cipher:
    def __init__(self, secret: str) -> None:
        self._aes = AESGCM(hashlib.sha256(secret.encode()).digest())

    def seal(self, text: str) -> bytes:
        nonce = os.urandom(_NONCE_BYTES)
        return nonce + self._aes.encrypt(nonce, text.encode(), None)

    def unseal(self, sealed: bytes) -> str:
        try:
            return self._aes.decrypt(sealed[:_NONCE_BYTES], sealed[_NONCE_BYTES:], None).decode()
        except InvalidTag:
            raise WrongKey(
                "The database was encrypted under another key. Put back its secret.key or "
                "TAXIPOT_SECRET_KEY; if that is lost, run `taxipot reset-key`."
            ) from None
