"""End-to-end encryption: nio's Olm machine and key store, driven by the bot's own sync."""

import asyncio
import contextlib
import json
import time
from collections.abc import Iterable, Iterator
from typing import NamedTuple
from uuid import uuid4

import nio
import peewee
from msgspec import structs
from nio.crypto import Olm
from nio.store import SqliteStore

from rtd_bot import disk
from rtd_bot.errors import BotError
from rtd_bot.venues.matrix.connection import Connection
from rtd_bot.venues.matrix.credentials import Files
from rtd_bot.venues.matrix.crypto.cross_signing import cross_sign, published_keys
from rtd_bot.venues.matrix.crypto.fallback_key import ONE_TIME_KEY, FallbackKey
from rtd_bot.venues.matrix.crypto.withheld import WithheldKeys
from rtd_bot.venues.matrix.events import (
    ENCRYPTED,
    MARKER,
    MESSAGE,
    REACTION,
    Json,
    RoomEvent,
    dig,
    list_at,
    object_at,
    text_at,
)
from rtd_bot.venues.matrix.timeline import Timeline

_RETRY_UNREACHED = 600
"""Seconds before a new key is shared, where some device could not be given the present one."""
# What nio lets through when another device sends something malformed. vodozemac's errors are ValueErrors.
_MALFORMED = (
    ValueError,
    KeyError,
    TypeError,
    AttributeError,
    AssertionError,
    StopIteration,
    nio.EncryptionError,
)


class _Shared(NamedTuple):
    """Whom the room's present key was meant for, and until when it will do."""

    devices: frozenset[tuple[str, str]]
    until: float


class Encryption:
    def __init__(self, connection: Connection, files: Files) -> None:
        self._connection = connection
        self._files = files
        self._login = login = connection.login
        self._path = files.keys(login)
        self._shared: dict[str, _Shared] = {}
        self._uploading = asyncio.Lock()
        self._sharing = asyncio.Lock()
        self.withheld = WithheldKeys(files.withheld(login))
        with self._using_key_store():
            disk.make_folder(self._path.parent)
            self._path.touch(mode=0o600)
            self._store = SqliteStore(
                login.user, login.device, str(self._path.parent), database_name=self._path.name
            )
            try:
                self._olm = Olm(login.user, login.device, self._store)
            except ValueError as error:
                raise peewee.DatabaseError(str(error)) from error
        self._fallback = FallbackKey(self._olm)

    def close(self) -> None:
        self._store.database.close()

    @contextlib.contextmanager
    def _using_key_store(self) -> Iterator[None]:
        try:
            yield
        except (OSError, peewee.PeeweeException) as error:
            raise BotError(
                f"Cannot use the encryption keys in {self._path}: {error}. "
                "If the disk has room, move that file away."
            ).advising("Then run rtd-bot login again.", "log in to matrix") from error

    async def publish_keys(self) -> str:
        """See that the server has this device's keys, cross-signed. Returns why they are not signed, or nothing."""
        published = await published_keys(self._connection)
        # A logout deletes the device's keys from the server, though the device comes back with the next login.
        self._olm.account.shared = self.is_among(published)
        if not self._olm.account.shared:
            self._fallback.is_due = True
            await self._upload()
            published = await published_keys(self._connection)
        self._olm.tracked_users.clear()
        return await cross_sign(self._connection, self._files.identity(self._login), published)

    def is_among(self, published: Json) -> bool:
        """Whether the server has this device's keys. Raises if it has others under the device's name."""
        user, device = self._login.user, self._login.device
        there = object_at(published, "device_keys", user, device, "keys")
        own = {f"{kind}:{device}": key for kind, key in self._olm.account.identity_keys.items()}
        if there and there != own:
            raise BotError(
                f"The device {device} of {user} has encryption keys that the bot does not hold."
            ).advising(
                f"Run rtd-bot login {user} with the password, or with a token that no other client has used.",
                "log in to matrix",
            )
        return bool(there)

    def take(self, sync: Json) -> set[str]:
        """Store the keys that a sync brought, before the next one lets the server drop them. Returns their rooms."""
        if "device_one_time_keys_count" in sync:
            self._olm.uploaded_key_count = object_at(sync, "device_one_time_keys_count").get(
                ONE_TIME_KEY, 0
            )
        self._fallback.take(sync)
        for change in ("changed", "left"):
            self._olm.tracked_users.difference_update(list_at(sync, "device_lists", change))
        encrypted = [
            raw for raw in list_at(sync, "to_device", "events") if dig(raw, "type") == ENCRYPTED
        ]
        rooms = self.withheld.take(sync)
        if not encrypted:
            return rooms
        # One transaction: an Olm message decrypts only once, so a crash must not part the ratchet from the key.
        with self._using_key_store(), self._store.database.atomic():
            for raw in encrypted:
                with contextlib.suppress(*_MALFORMED):
                    key = self._olm.handle_to_device_event(nio.ToDeviceEvent.parse_event(raw))
                    if isinstance(key, nio.RoomKeyEvent):
                        rooms.add(key.room_id)
                        self.withheld.note_session(key.sender_key)
            self._olm.save_account()
        return rooms

    async def maintain(self) -> None:
        """Replace the one-time keys and the fallback key that were used, and mend broken Olm sessions."""
        async with self._uploading:
            if self._olm.should_upload_keys or self._fallback.is_due:
                await self._upload()
            if self._olm.wedged_devices:
                await self._claim(self._olm.get_users_for_key_claiming())
                self._olm.wedged_devices.clear()
            while self._olm.outgoing_to_device_messages:
                message = self._olm.outgoing_to_device_messages.pop(0)
                await self._connection.put(
                    "sendToDevice", message.type, uuid4().hex, body=message.as_dict()
                )

    async def _upload(self) -> None:
        with self._using_key_store():
            keys = self._olm.share_keys() if self._olm.should_upload_keys else {}
            if self._fallback.is_due:
                keys["fallback_keys"] = self._fallback.to_upload()
            # Saved first. A key that the server hands out and the bot has forgotten makes a sender unreadable.
            self._olm.save_account()
        answer = await self._connection.post("keys", "upload", body=keys)
        if "fallback_keys" in keys:
            self._fallback.note_uploaded()
        with self._using_key_store():
            count = object_at(answer, "one_time_key_counts").get(ONE_TIME_KEY, 0)
            self._olm.handle_response(nio.KeysUploadResponse(0, count))

    async def _claim(self, devices: dict[str, list[str]]) -> None:
        wanted = {user: dict.fromkeys(ids, ONE_TIME_KEY) for user, ids in devices.items()}
        answer = await self._connection.post("keys", "claim", body={"one_time_keys": wanted})
        for user in wanted:
            for device, key in object_at(answer, "one_time_keys", user).items():
                with self._using_key_store(), contextlib.suppress(*_MALFORMED):
                    self._olm.handle_response(nio.KeysClaimResponse({user: {device: key}}, {}))

    async def devices_of(self, users: Iterable[str]) -> frozenset[tuple[str, str]]:
        users = list(users)
        if stale := [user for user in users if user not in self._olm.tracked_users]:
            answer = await self._connection.post(
                "keys", "query", body={"device_keys": {user: [] for user in stale}}
            )
            for user in object_at(answer, "device_keys").keys() & stale:
                devices = object_at(answer, "device_keys", user)
                # nio never revives a device that was gone for a while, as after a logout and a login.
                for device in self._olm.device_store[user].values():
                    device.deleted = device.deleted and device.id not in devices
                with self._using_key_store(), contextlib.suppress(*_MALFORMED):
                    self._olm.handle_response(nio.KeysQueryResponse({user: devices}, {}))
        store = self._olm.device_store
        return frozenset(
            (user, device.id) for user in users for device in store.active_user_devices(user)
        )

    async def encrypt(self, room: Timeline, content: Json) -> Json:
        """A message's content as that of an encrypted event, once every device in the room has the key."""
        async with self._sharing:
            users = sorted(room.people(invited=room.visibility != "joined"))
            devices = await self.devices_of(users)
            shared = self._shared.get(room.id)
            current = shared and shared.devices == devices and time.monotonic() < shared.until
            if not current or self._olm.should_share_group_session(room.id):
                await self._share(room, users, devices)
            encrypted: Json = self._olm.group_encrypt(
                room.id, {"type": MESSAGE, "content": content}
            )
        # The marker is random. In the clear, it lets even a new device tell that the message was sent.
        return encrypted | {key: content[key] for key in ("m.relates_to", MARKER) if key in content}

    async def _share(
        self, room: Timeline, users: list[str], devices: frozenset[tuple[str, str]]
    ) -> None:
        if missing := self._olm.get_missing_sessions(users):
            await self._claim(missing)
        with self._using_key_store(), self._store.database.atomic():
            self._olm.create_outbound_group_session(room.id)
            batches = list(
                self._olm.share_group_session_parallel(
                    room.id, users, ignore_unverified_devices=True
                )
            )
        for _, messages in batches:
            await self._connection.put("sendToDevice", ENCRYPTED, uuid4().hex, body=messages)
        session, room_settings = (
            self._olm.outbound_group_sessions[room.id],
            room.state("m.room.encryption"),
        )
        session.shared = True
        if isinstance(count := room_settings.get("rotation_period_msgs"), int):
            session.max_messages = min(max(count, 1), session.max_messages)
        period = room_settings.get("rotation_period_ms")
        seconds = period / 1000 if isinstance(period, int) else float("inf")
        if self._olm.get_missing_sessions(users):
            seconds = min(seconds, _RETRY_UNREACHED)
        self._shared[room.id] = _Shared(devices, time.monotonic() + seconds)

    def decrypt(self, room_id: str, event: RoomEvent) -> RoomEvent:
        """The event as it was written, or as it is if its key is not here."""
        # By session id alone: the sender's key and device, which nio insists on, are optional since Matrix 1.3.
        session_id = text_at(event.content, "session_id")
        for sessions in self._olm.inbound_group_store[room_id].values():
            if session_id not in sessions:
                continue
            try:
                payload = json.loads(
                    sessions[session_id].decrypt(text_at(event.content, "ciphertext"))[0]
                )
            except (ValueError, RecursionError):
                continue
            if dig(payload, "room_id") != room_id:
                continue
            content = object_at(payload, "content")
            if "m.relates_to" in event.content:
                content["m.relates_to"] = event.content["m.relates_to"]
            # The server has not checked what is inside, so it cannot pass for a redaction or a member's event.
            kind = text_at(payload, "type")
            return structs.replace(
                event, type=kind if kind in (MESSAGE, REACTION) else "", content=content
            )
        return event
