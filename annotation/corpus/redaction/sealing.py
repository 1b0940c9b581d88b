"""An upload waits for its worker unmasked, so it waits encrypted, with a key that the database lacks."""

import os
from compression import zstd

from django.utils.crypto import salted_hmac
lazy from cryptography.exceptions import InvalidTag
lazy from cryptography.hazmat.primitives.ciphers.aead import AESGCM

from annotation.language import tr
from annotation.projects.jobs.runner import JobFailed

NONCE = 12


def seal(data: bytes) -> bytes:
    nonce = os.urandom(NONCE)
    return nonce + AESGCM(_key()).encrypt(nonce, zstd.compress(data), None)


def unseal(sealed: bytes | memoryview) -> bytes:
    try:
        return zstd.decompress(AESGCM(_key()).decrypt(bytes(sealed[:NONCE]), bytes(sealed[NONCE:]), None))
    except InvalidTag:
        message = tr(
            "The worker cannot decrypt the upload. "
            "Give the server and its workers the same REVIEWBENCH_SECRET_KEY, and upload it again."
        )
        raise JobFailed(message, {}) from None


def _key() -> bytes:
    return salted_hmac("uploads", "", algorithm="sha256").digest()
