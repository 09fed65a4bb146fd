"""Finding a room from what the operator typed, and following it through upgrades."""

from collections.abc import Collection, Sequence

from rtd_bot.errors import BotError
from rtd_bot.venues.matrix.account import Account, join
from rtd_bot.venues.matrix.address import Address, server_of
from rtd_bot.venues.matrix.connection import Connection, Refusal
from rtd_bot.venues.matrix.events import CREATE, MEMBER, TOMBSTONE, Json, list_at, text_at
from rtd_bot.venues.matrix.timeline import Timeline


async def resolve(connection: Connection, address: Address) -> Address:
    """The address with the room's id in place of an alias."""
    if not address.name.startswith("#"):
        return address
    try:
        found = await connection.get("directory", "room", address.name)
    except Refusal as refusal:
        if not refusal.is_final:
            raise
        raise BotError(f"No Matrix room has the address {address.name}. Check it in the room's settings.") from None
    servers = [server for server in list_at(found, "servers") if isinstance(server, str)]
    return Address(text_at(found, "room_id"), address.via or tuple(servers[:3]))


async def enter(connection: Connection, address: Address, name: str) -> list[str]:
    """Join a room that the operator named. Returns its id and those of the rooms that it replaced, newest first.

    It needs no sync, so that it works while another process has the account.
    """
    membership = (await _state(connection, address.name, MEMBER, connection.login.user)).get("membership")
    # A bot that was put out waits to be asked back, even where the door is open.
    if membership not in ("join", "leave", "ban"):
        try:
            await join(connection, address)
        except Refusal as refusal:
            if not refusal.is_final:
                raise
            raise BotError(f"The bot cannot join {name}. Invite {connection.login.user} to it. {refusal}") from None
    rooms = [address.name]
    while older := text_at(await _state(connection, rooms[-1], CREATE), "predecessor", "room_id"):
        # Any room can claim to continue another. It does if the other says so too.
        if older in rooms or (await _state(connection, older, TOMBSTONE)).get("replacement_room") != rooms[-1]:
            break
        rooms.append(older)
    return rooms


async def _state(connection: Connection, room_id: str, kind: str, key: str = "") -> Json:
    try:
        return await connection.get("rooms", room_id, "state", kind, key)
    except Refusal as refusal:
        if not refusal.is_final:
            raise
        return {}


async def follow(account: Account, ids: Sequence[str], hosts: Collection[str], name: str) -> list[Timeline]:
    """A game's rooms, up to the one where it is played now, which the bot is in. `hosts` may invite it back."""
    rooms = [account.room(room_id) for room_id in ids]
    while True:
        room = rooms[-1]
        if room.successor and all(room.successor != earlier.id for earlier in rooms):
            rooms.append(account.room(room.successor))
        elif room.joined:
            return rooms
        else:
            await _go_in(account, rooms, hosts, name)


async def _go_in(account: Account, rooms: Sequence[Timeline], hosts: Collection[str], name: str) -> None:
    room, invitation = rooms[-1], account.invitations.get(rooms[-1].id)
    upgraded = len(rooms) > 1 and not room.members
    if upgraded or (invitation and invitation.sender in hosts):
        guide = invitation.sender if invitation else rooms[-2].upgraded_by
        try:
            await account.join(Address(room.id, (server_of(guide),) if guide else ()))
        except Refusal as refusal:
            if not refusal.is_final:
                raise
    if room.joined:
        return
    if upgraded:
        raise BotError(f"{name} was upgraded, and the bot is not in the new room. Invite {account.user} to it.")
    raise BotError(f"The bot was removed from {name}. The game goes on when its GM invites {account.user} back.")
