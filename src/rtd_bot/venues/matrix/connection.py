"""Requests to the homeserver.

They go through nio's client but not its request methods, which retry without end, hand back failures as if they were
answers, and replace the events that they cannot validate. Here a request is made once, and a failure is raised.
"""

import json
import logging
from collections.abc import Mapping, Sequence
from typing import Any
from urllib.parse import quote, urlencode

import aiohttp
import nio

from rtd_bot.errors import BotError
from rtd_bot.venues.matrix.credentials import MatrixLogin
from rtd_bot.venues.matrix.events import Json, dig, object_at, text_at

PATIENCE = 30
"""Seconds that the server may take to answer."""

# nio warns of everyday things, such as a device that it has not met, and may quote what it decrypted.
logging.getLogger("nio").addHandler(logging.NullHandler())
logging.getLogger("nio").propagate = False


class Unreachable(BotError):
    """The server gave no answer, or a broken one. It may have carried out the request all the same."""

    def __init__(self, homeserver: str, why: str) -> None:
        super().__init__(f"The Matrix server {homeserver} {why}.")


class Refusal(BotError):
    """The server answered, and did nothing."""

    def __init__(
        self, message: str, status: int, code: str = "", wait: float | None = None
    ) -> None:
        super().__init__(message)
        self.status = status
        self.code = code
        self.wait = wait
        self.answer: Json = {}
        """All that the server said, such as which proof it wants before it goes on."""

    @property
    def is_final(self) -> bool:
        """Whether it is about this request, and not about the login or the rate."""
        return self.status in (400, 403, 404)


class Connection:
    """Made, used and closed on one event loop."""

    def __init__(self, login: MatrixLogin) -> None:
        self.login = login
        redirects = aiohttp.TraceConfig()
        redirects.on_request_redirect.append(self._refuse_redirect)
        self._client = nio.AsyncClient(login.homeserver)
        self._client.client_session = aiohttp.ClientSession(
            trust_env=True, trace_configs=[redirects]
        )

    async def close(self) -> None:
        await self._client.close()

    async def get(
        self, *path: str, query: Mapping[str, str] | None = None, hold: float = 0
    ) -> Json:
        return await self._request("GET", _address(path, query), hold=hold)

    async def post(
        self, *path: str, body: Json, query: Mapping[str, Sequence[str]] | None = None
    ) -> Json:
        return await self._request("POST", _address(path, query), json.dumps(body))

    async def put(self, *path: str, body: Json) -> Json:
        return await self._request("PUT", _address(path), json.dumps(body))

    async def upload(self, data: bytes, media_type: str) -> str:
        """Gives the file's `mxc://` address."""
        answer = await self._request("POST", "/_matrix/media/v3/upload", data, media_type)
        return text_at(answer, "content_uri")

    async def _request(
        self,
        method: str,
        address: str,
        data: str | bytes | None = None,
        media_type: str = "application/json",
        hold: float = 0,
    ) -> Json:
        homeserver = self._client.homeserver = self.login.homeserver
        headers = {"Content-Type": media_type}
        if self.login.token:
            headers["Authorization"] = f"Bearer {self.login.token}"
        # aiohttp's errors carry the request, and the token with it, so none of them is chained.
        try:
            timeout = aiohttp.ClientTimeout(total=PATIENCE + hold)
            async with await self._client.send(
                method, address, data, headers, timeout=timeout
            ) as response:
                answer = _parsed(await response.read())
        except aiohttp.ClientSSLError:
            raise Unreachable(homeserver, "has no certificate that can be trusted") from None
        except (aiohttp.ClientError, TimeoutError):
            raise Unreachable(homeserver, "is not answering") from None
        if 400 <= response.status < 500 and response.status != 408:
            raise self._refusal(response, answer)
        if response.status >= 500:
            raise Unreachable(homeserver, "is not answering")
        if response.status != 200 or not isinstance(answer, dict):
            raise Unreachable(homeserver, "does not answer as a homeserver does")
        return answer

    def _refusal(self, response: aiohttp.ClientResponse, answer: object) -> Refusal:
        code, server = text_at(answer, "errcode"), f"The Matrix server {self.login.homeserver}"
        if response.status == 429:
            wait = _seconds_asked(response, answer)
            return Refusal(
                f"{server} asks the bot to slow down.", 429, code, min(max(wait, 0.1), 3600)
            )
        if response.status == 401 and code in ("M_UNKNOWN_TOKEN", "M_MISSING_TOKEN"):
            user = self.login.user
            return Refusal(f"The Matrix login of {user} has ended.", 401, code).advising(
                f"Run: rtd-bot login {user}", "log in to matrix"
            )
        why = " ".join(text_at(answer, "error").split()) or f"HTTP {response.status}"
        if self.login.token:
            why = why.replace(self.login.token, "…")
        why = "".join(filter(str.isprintable, why))[:200].rstrip(".")
        refusal = Refusal(f"{server} refused: {why}.", response.status, code)
        refusal.answer = object_at(answer)
        return refusal

    async def _refuse_redirect(self, _session: object, _context: object, redirect: Any) -> None:
        redirect.response.release()
        raise Refusal(
            f"{self.login.homeserver} redirects elsewhere, and the bot's secrets go nowhere else.",
            redirect.response.status,
        ).advising(
            "Log in with --homeserver and the address that it leads to.", "name the homeserver"
        )


def _address(path: Sequence[str], query: Mapping[str, Any] | None = None) -> str:
    address = "/_matrix/client/v3/" + "/".join(quote(part, safe="") for part in path)
    return f"{address}?{urlencode(query, doseq=True)}" if query else address


def _seconds_asked(response: aiohttp.ClientResponse, answer: object) -> float:
    milliseconds = dig(answer, "retry_after_ms")
    if isinstance(milliseconds, int):
        return milliseconds / 1000
    header = response.headers.get("Retry-After", "")
    return float(header) if header.isdecimal() else 5


def _parsed(data: bytes) -> object:
    try:
        return json.loads(data)
    except (ValueError, RecursionError):
        return None
