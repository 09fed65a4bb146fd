"""The two ways to come by the keys of an account that already has an identity: recover them, or replace them."""

from pathlib import Path

from rtd_bot.errors import Advice, BotError
from rtd_bot.venues.matrix.connection import Connection, Refusal, Unreachable
from rtd_bot.venues.matrix.credentials import password_proof, save
from rtd_bot.venues.matrix.crypto.cross_signing import (
    SEED_BYTES,
    Identity,
    published_keys,
    upload_identity,
)
from rtd_bot.venues.matrix.crypto.secret_storage import NotStored, WrongKey, read_secret
from rtd_bot.venues.matrix.events import Json, list_at, text_at

_APPROVAL_STAGES = ("m.oauth", "org.matrix.cross_signing_reset")
"""Under either name, the server wants a reset approved on its account page."""
_OTHER_WAYS = Advice(
    "Set up recovery for the account in Element, or log in with --reset-identity.",
    "use the recovery key",
)


class IdentityError(BotError):
    """The login itself was good, so asking for the password again would not help."""


async def recover(connection: Connection, path: Path, recovery_key: str) -> None:
    """Keep the key that signs the account's devices. Nothing on the server changes."""
    try:
        seed = await read_secret(connection, "m.cross_signing.self_signing", recovery_key)
    except WrongKey as error:
        raise _unchanged(str(error)) from None
    except NotStored as error:
        raise _unchanged(str(error)).advising(*_OTHER_WAYS) from None
    user, identity = connection.login.user, Identity(self_signing=seed)
    if len(seed) != SEED_BYTES or not identity.is_current(user, await published_keys(connection)):
        raise _unchanged(
            f"That opens the secret storage of {user}, but the identity in it is no longer the account's."
        ).advising(*_OTHER_WAYS)
    save(path, identity)


async def reset(connection: Connection, path: Path, password: str | None) -> None:
    """Give the account a new identity."""
    identity = Identity.new()
    try:
        await _upload_with_proof(connection, identity.public_keys(connection.login.user), password)
    except Refusal as refusal:
        raise _unchanged(f"The identity was not reset. {refusal}") from None
    except Unreachable as error:
        raise IdentityError(
            f"{error} It may have reset the identity all the same. Log in with --reset-identity again."
        ) from None
    # Only now, so that a refusal leaves the bot with the keys that it had.
    save(path, identity)


async def _upload_with_proof(connection: Connection, request: Json, password: str | None) -> None:
    try:
        await upload_identity(connection, request)
    except Refusal as refusal:
        if "flows" not in refusal.answer:
            raise
        proof = _proof_for(refusal.answer, connection.login.user, password)
        await upload_identity(connection, request | {"auth": proof})


def _proof_for(challenge: Json, user: str, password: str | None) -> Json:
    """The answer to the server's demand for proof. Raises if the bot has none to give."""
    flows = [list_at(flow, "stages") for flow in list_at(challenge, "flows")]
    if ["m.login.password"] in flows:
        if not password:
            raise BotError("The server resets an identity only with the account's password.")
        return password_proof(user, password) | {"session": text_at(challenge, "session")}
    for stage in _APPROVAL_STAGES:
        url = text_at(challenge, "params", stage, "url")
        if url.startswith(("https://", "http://")) and url.isprintable():
            raise _unchanged(
                f"The server wants the reset approved first. Open {url} as {user}, "
                "approve it, and run this command again."
            )
    raise _unchanged(
        "The server resets an identity only after a check that a bot cannot pass, such as single sign-on. "
        "Reset it in Element, set up recovery there, and log in with --recovery-key."
    )


def _unchanged(why: str) -> IdentityError:
    return IdentityError(f"{why} The account is as it was.")
