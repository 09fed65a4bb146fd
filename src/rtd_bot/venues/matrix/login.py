"""Logging the bot in, once."""

import asyncio
import contextlib
from collections.abc import Sequence
from dataclasses import dataclass
from urllib.parse import urlsplit

import aiohttp
from msgspec import structs

from rtd_bot.errors import BotError
from rtd_bot.venues.base import Busy
from rtd_bot.venues.matrix.address import server_of, user_in
from rtd_bot.venues.matrix.connection import PATIENCE, Connection, Refusal
from rtd_bot.venues.matrix.credentials import Files, MatrixLogin, password_proof, save
from rtd_bot.venues.matrix.crypto import identity
from rtd_bot.venues.matrix.crypto.cross_signing import cross_sign, published_keys
from rtd_bot.venues.matrix.crypto.olm import Encryption
from rtd_bot.venues.matrix.event_loop import lock_account
from rtd_bot.venues.matrix.events import Json, dig, text_at

_SIGNED = "The device is cross-signed."


def login(
    user: str,
    *,
    password: str | None = None,
    token: str | None = None,
    homeserver: str | None = None,
    allow: Sequence[str] = (),
    recovery_key: str | None = None,
    reset_identity: bool = False,
) -> str:
    """Log in, keep the login in the data folder, and return a line to print.

    With neither a password nor a token, it checks the login that is kept. `allow` replaces the accounts that may invite
    the bot. An account that already has an identity needs its `recovery_key` (or passphrase), or `reset_identity`.
    """
    user, *allowed = map(_account, [user, *allow])
    request = _Request(
        user, password, token, homeserver, tuple(allowed), recovery_key, reset_identity
    )
    return asyncio.run(_login(request))


@dataclass(frozen=True, repr=False)
class _Request:
    user: str
    password: str | None
    token: str | None
    homeserver: str | None
    allow: tuple[str, ...]
    recovery_key: str | None
    reset_identity: bool


def _account(name: str) -> str:
    if user := user_in(name):
        return user
    raise BotError(f"{name} is not a Matrix account. Write it as @name:server.")


async def _login(request: _Request) -> str:
    user, files, kept = request.user, Files(), None
    with contextlib.suppress(BotError):
        kept = files.stored_login()
    if kept and kept.user.casefold() != user.casefold():
        kept = None
    if request.homeserver:
        address = _address(request.homeserver)
    elif kept:
        address = kept.homeserver
    else:
        address = await discover(server_of(user))
    allow = request.allow or (kept.allow if kept else ())
    # A device whose keys are lost can never read again, so it is kept only together with them.
    device = kept.device if kept and files.keys(kept).exists() else ""
    connection = Connection(MatrixLogin(user, address, device, allow=allow))
    try:
        await _authenticate(connection, request, kept)
        try:
            await _obtain_identity(connection, files, request)
        except BotError:
            await _back_out(connection, files, request, kept)
            raise
        signing = await _publish_and_save(connection, files)
    finally:
        await connection.close()
    return _report(connection.login, request, signing)


async def _authenticate(
    connection: Connection, request: _Request, kept: MatrixLogin | None
) -> None:
    if request.token:
        await _with_token(connection, request.token.strip())
    elif request.password:
        await _sign_in(connection, password_proof(request.user, request.password))
    elif kept and kept.homeserver == connection.login.homeserver:
        connection.login = structs.replace(kept, allow=connection.login.allow)
        await connection.get("account", "whoami")
    else:
        raise BotError(f"Logging in as {request.user} needs its password or a token.")


def _address(given: str) -> str:
    address = (given if "://" in given else f"https://{given}").strip().rstrip("/")
    with contextlib.suppress(ValueError):
        parts = urlsplit(address)
        if (
            parts.scheme in ("http", "https")
            and parts.hostname
            and parts.port != 0
            and not parts.username
        ):
            return address
    raise BotError(
        "That is not the address of a homeserver. Write it like https://matrix.example.org."
    )


def well_known(server: str) -> str:
    """Where a server says which homeserver its accounts use."""
    host = server if server.endswith("]") else server.rsplit(":", 1)[0]
    return f"https://{host}/.well-known/matrix/client"


async def discover(server: str) -> str:
    """The address of the homeserver for the accounts of a server name. Nothing secret is sent."""
    async with aiohttp.ClientSession(
        trust_env=True, timeout=aiohttp.ClientTimeout(total=PATIENCE)
    ) as session:

        async def fetch(url: str) -> object:
            with contextlib.suppress(aiohttp.ClientError, TimeoutError, ValueError):
                async with session.get(url) as response:
                    return (
                        await response.json(content_type=None) if response.status == 200 else None
                    )
            return None

        asked = well_known(server)
        address = (
            text_at(await fetch(asked), "m.homeserver", "base_url").rstrip("/")
            or f"https://{server}"
        )
        # The password must not go over plain HTTP because an answer over HTTPS said so.
        safe = address.startswith(("https://", asked.partition("//")[0]))
        if safe and dig(await fetch(f"{address}/_matrix/client/versions"), "versions"):
            return address
    raise BotError(f"Cannot find the homeserver of {server}.").advising(
        "Give its address with --homeserver https://…", "name the homeserver"
    )


async def _sign_in(connection: Connection, proof: Json) -> None:
    old = connection.login
    device = {"device_id": old.device} if old.device else {}
    try:
        answer = await connection.post(
            "login", body={**proof, **device, "initial_device_display_name": "rtd-bot"}
        )
    except Refusal as refusal:
        secret = "password" if "password" in proof else "token"
        if refusal.wait:
            raise BotError(
                f"Too many logins. Try again in {max(round(refusal.wait), 1)} seconds."
            ) from None
        if refusal.status in (401, 403) or (refusal.status == 400 and secret == "token"):
            raise BotError(
                f"{old.homeserver} did not accept that {secret} for {old.user}."
            ) from None
        if refusal.status == 400:
            raise BotError(
                f"{old.homeserver} takes no passwords from a bot. Ask its admin for a token."
            ) from None
        if refusal.status in (404, 405):
            raise BotError(f"{old.homeserver} is not a Matrix homeserver.").advising(
                "Check --homeserver.", "name the homeserver"
            ) from None
        raise
    _accept_login(connection, answer, text_at(answer, "access_token"))


async def _with_token(connection: Connection, token: str) -> None:
    """The token is an access token, or else the one-time token that single sign-on ends with."""
    if not token.isascii() or not token.isprintable():
        raise BotError(
            "That is not a token: it holds a line break or another stray character. Copy it again."
        )
    connection.login = structs.replace(connection.login, token=token)
    try:
        _accept_login(connection, await connection.get("account", "whoami"), token)
    except Refusal as refusal:
        if refusal.status != 401:
            raise
        connection.login = structs.replace(connection.login, token="")
        await _sign_in(connection, {"type": "m.login.token", "token": token})


def _accept_login(connection: Connection, answer: Json, token: str) -> None:
    wanted, user, device = (
        connection.login.user,
        text_at(answer, "user_id"),
        text_at(answer, "device_id"),
    )
    if user.casefold() != wanted.casefold():
        raise BotError(f"That login belongs to {user or 'another account'}, not to {wanted}.")
    if not device or not token:
        raise BotError(
            "That login has no device, which encryption needs. Use the password, or a token with a device."
        )
    connection.login = structs.replace(connection.login, user=user, device=device, token=token)


async def _obtain_identity(connection: Connection, files: Files, request: _Request) -> None:
    path = files.identity(connection.login)
    if request.reset_identity:
        # A device that turns out to be another client's must fail the login before the reset, not after it.
        await _published_with_device(connection, files)
        await identity.reset(connection, path, request.password)
    elif request.recovery_key:
        await identity.recover(connection, path, request.recovery_key)


async def _back_out(
    connection: Connection, files: Files, request: _Request, kept: MatrixLogin | None
) -> None:
    """Leave no new device on the account, and the bot as well logged in as it was."""
    login = connection.login
    if kept and kept.device == login.device:
        # Some servers end a device's old token when they issue a new one.
        save(files.login, structs.replace(login, allow=kept.allow))
    elif login.token != (request.token or "").strip():
        # The login made this device. That of an access token was there before.
        with contextlib.suppress(BotError, OSError):
            await connection.post("logout", body={})
            files.keys(login).unlink(missing_ok=True)


async def _published_with_device(connection: Connection, files: Files) -> Json | None:
    """The account's published keys, if the device's are among them. Raises if the device is another client's."""
    published = await published_keys(connection)
    with contextlib.closing(Encryption(connection, files)) as encryption:
        return published if encryption.is_among(published) else None


async def _publish_and_save(connection: Connection, files: Files) -> str:
    """Publish the device's keys, so that players can encrypt for it before it first runs, and save the login.

    Returns what to say about cross-signing.
    """
    try:
        lock = lock_account(files)
    except Busy:
        return await _save_beside_watch(connection, files)
    try:
        with contextlib.closing(Encryption(connection, files)) as encryption:
            why_unsigned = await encryption.publish_keys()
        save(files.login, connection.login)
    finally:
        lock.release()
    return why_unsigned or _SIGNED


async def _save_beside_watch(connection: Connection, files: Files) -> str:
    """Only the process that has the account may change the device's keys. Signing them changes none."""
    published = await _published_with_device(connection, files)
    save(files.login, connection.login)
    if not published:
        return "The running `watch` takes the login up, and publishes its keys."
    return await cross_sign(connection, files.identity(connection.login), published) or _SIGNED


def _report(login: MatrixLogin, request: _Request, signing: str) -> str:
    sentences = [f"Logged in as {login.user}, on the device {login.device}."]
    if request.reset_identity:
        sentences.append("The account has a new identity, which players' apps may point out once.")
    sentences.append(signing)
    if login.allow:
        sentences.append(f"The bot accepts invitations from {', '.join(login.allow)}.")
    return " ".join(sentences)
