"""Cross-signing of the bot's own device, which nio lacks. Without it clients warn of its messages or withhold keys."""

import secrets
from pathlib import Path
from typing import Self

from Crypto.Signature import eddsa
from msgspec import Struct
from nio import Api

from rtd_bot.venues.matrix.connection import Connection, Refusal
from rtd_bot.venues.matrix.credentials import load, save
from rtd_bot.venues.matrix.crypto import unpadded
from rtd_bot.venues.matrix.events import Json, object_at

SEED_BYTES = 32


class Identity(Struct, frozen=True):
    """The seeds of the account's signing keys. Of an identity made elsewhere, the bot keeps only the first."""

    self_signing: bytes
    master: bytes = b""
    user_signing: bytes = b""

    @classmethod
    def new(cls) -> Self:
        return cls(*(secrets.token_bytes(SEED_BYTES) for _ in range(3)))

    def public_keys(self, user: str) -> Json:
        """The request that makes this the account's identity."""
        master = _Key(user, self.master)
        self_signing = _Key(user, self.self_signing).described("self_signing")
        user_signing = _Key(user, self.user_signing).described("user_signing")
        return {
            "master_key": master.described("master"),
            "self_signing_key": master.sign(self_signing),
            "user_signing_key": master.sign(user_signing),
        }

    def is_current(self, user: str, published: Json) -> bool:
        return _Key(user, self.self_signing).name in _signing_keys(user, published)


class _Key:
    def __init__(self, user: str, seed: bytes) -> None:
        self._user = user
        self._private = eddsa.import_private_key(seed)
        self.public = unpadded.encode(self._private.public_key().export_key(format="raw"))
        self.name = f"ed25519:{self.public}"

    def described(self, usage: str) -> Json:
        return {"user_id": self._user, "usage": [usage], "keys": {self.name: self.public}}

    def sign(self, described: Json) -> Json:
        bare = {
            key: value for key, value in described.items() if key not in ("signatures", "unsigned")
        }
        signature = eddsa.new(self._private, "rfc8032").sign(Api.to_canonical_json(bare).encode())
        return {**bare, "signatures": {self._user: {self.name: unpadded.encode(signature)}}}


async def published_keys(connection: Connection) -> Json:
    """The public keys of the account's identity and devices, as the server shows them."""
    return await connection.post("keys", "query", body={"device_keys": {connection.login.user: []}})


async def upload_identity(connection: Connection, request: Json) -> None:
    await connection.post("keys", "device_signing", "upload", body=request)


async def cross_sign(connection: Connection, path: Path, published: Json) -> str:
    """See that the device is signed. Returns why it is not and what to do, or nothing.

    An account with no identity is given one. One that it has is somebody's, and is never replaced here.
    """
    user, device_id = connection.login.user, connection.login.device
    device = object_at(published, "device_keys", user, device_id)
    if _signing_keys(user, published).keys() & object_at(device, "signatures", user).keys():
        return ""
    identity = load(path, Identity, "Then run rtd-bot login again.")
    try:
        if not object_at(published, "master_keys", user):
            if not identity or not identity.master:
                identity = Identity.new()
                # Before the upload: a server takes a second identity only with the password.
                save(path, identity)
            await upload_identity(connection, identity.public_keys(user))
        elif not identity or not identity.is_current(user, published):
            return _unsigned(
                "The account has an identity whose keys the bot does not hold. "
                "Log in again with its recovery key (--recovery-key). "
                f'If there is none, run rtd-bot login "{user}" --reset-identity.'
            )
        signed = {user: {device_id: _Key(user, identity.self_signing).sign(device)}}
        answer = await connection.post("keys", "signatures", "upload", body=signed)
    except Refusal as refusal:
        if refusal.wait:
            raise
        if "flows" in refusal.answer:
            return _unsigned(
                "The server wants more proof before it takes an identity. "
                f'Run rtd-bot login "{user}" --reset-identity.'
            )
        return _unsigned(str(refusal))
    return _unsigned("The server did not take the signature.") if answer.get("failures") else ""


def _signing_keys(user: str, published: Json) -> Json:
    """By name, the key that signs the account's devices."""
    return object_at(published, "self_signing_keys", user, "keys")


def _unsigned(why: str) -> str:
    return (
        "The bot's device is not cross-signed, so players' apps may warn of its messages "
        f"or withhold their keys. {why}"
    )
