"""`rtd-bot login` for a forum."""

from rtd_bot.errors import BotError
from rtd_bot.venues.forum.address import ThreadAddress, host, joined, locate, moved, split
from rtd_bot.venues.forum.engines import DISCOURSE, ENGINES, FLASKBB
from rtd_bot.venues.forum.engines.base import Engine
from rtd_bot.venues.forum.engines.nodebb import NODEBB, is_nodebb
from rtd_bot.venues.forum.http.captcha import is_bot_check, stopped_by_check
from rtd_bot.venues.forum.options import Options
from rtd_bot.venues.forum.read.fetch import Board
from rtd_bot.venues.forum.scrape.discourse_json import is_discourse
from rtd_bot.venues.forum.scrape.posts import Unreadable
from rtd_bot.venues.forum.write.board_apis import APIS
from rtd_bot.venues.forum.write.credentials import ForumLogin, save_login
from rtd_bot.venues.forum.write.member_session import Member

_POSTABLE = [engine for engine in ENGINES if engine.forms or engine.label in APIS]


def login(url: str, user: str, password: str, options: Options) -> str:
    """Log in to the board of a thread, once, and keep the login if the board takes it. Gives a line to print."""
    if not user.strip() or not password:
        raise BotError(
            "A login needs a user name and a password. On Discourse and NodeBB, the password is an API key."
        )
    board = Board(url, options)
    try:
        engine, address = _engine_at(board)
        if engine.label in APIS and not (password + user).isprintable():
            raise BotError("That is not an API key. Give the key alone, on one line.")
        own = user if engine is FLASKBB else ""  # It knows an account by its name alone.
        member = Member(
            board.web,
            ForumLogin(
                board=address.board, engine=engine.label, user=user, password=password, id=own
            ),
            stored=False,
        )
        member.log_in(address)
        path = save_login(member.login)
        member.keep_cookies()
    finally:
        board.web.close()
    line = f"Logged in to {address.board} as {member.login.user}. The login is kept in {path}, which only you can read."
    if split(address.board).scheme == "http":
        line += " The board does not use HTTPS, so the password travels unencrypted."
    return line


def _engine_at(board: Board) -> tuple[Engine, ThreadAddress]:
    try:
        page = board.page(board.url)
    except Unreadable:
        return _behind_login(board)
    for engine in _POSTABLE:
        if engine.label == page.engine.label and page.address.thread:
            return engine, page.address
    raise BotError(
        f"The bot can read {page.name} ({page.engine.label}) but cannot post there."
    ).advising("Paste its results yourself; --copy helps with that.", "paste")


def _behind_login(board: Board) -> tuple[Engine, ThreadAddress]:
    """A thread for members only shows no posts, so its address has to tell the engine."""
    answer = board.web.get(board.url)
    text = answer.text()
    if answer.status != 200 and is_bot_check(text):
        raise BotError(stopped_by_check(answer.name))
    # The board may have sent the bot on to HTTPS, or to its name with www.
    url = moved(board.url, answer.url) if host(answer.url) == host(board.url) else board.url
    engines = [engine for engine in _POSTABLE if engine is not NODEBB]
    if is_discourse(text):
        engines = [DISCOURSE]
    elif is_nodebb(text):
        engines = [NODEBB]
    for engine in engines:
        if address := locate(engine, [joined(url, "")]):
            return engine, address
    raise BotError(
        f"Found no thread at {answer.name}. Give the address of the thread's first page, from your browser."
    )
