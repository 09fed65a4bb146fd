"""MyBB 1.8, in its horizontal and classic layouts."""

from rtd_bot.venues.forum.engines.base import Engine, Forms

# Where the thread's forum has several pages, the breadcrumb hides a pager for those.
_PAGER = "div.pagination:not(.pagination_breadcrumb)"

MYBB = Engine(
    name="mybb",
    label="MyBB",
    fingerprints=("post_body",),
    max_length=65_535,
    counts_bytes=True,
    address_patterns=(
        r"(?P<board>.*/)(?:showthread|newreply|printthread)\.php\?(?:.*&)?tid=(?P<thread>\d+)",
        r"(?P<board>.*/)thread-(?P<thread>\d+)[-.]",
    ),
    thread_links=(
        ".post_head a@href",
        'a[href*="printthread.php"]@href',
        'a[href*="newreply.php"]@href',
    ),
    board_links=('link[href*="syndication.php"]@href',),
    title=(".navigation > .active", "title"),
    pager=_PAGER,
    current=".pagination_current",
    next=(f"{_PAGER} a.pagination_next@href",),
    previous=(f"{_PAGER} a.pagination_previous@href",),
    post=".post[id^=post_]",
    absent=".deleted_post_hidden, .post.deleted_post",
    unapproved=".unapproved_post",
    author=(
        ".author_information .largetext",
        ".author_information strong",
        '.post_author a[href*="uid="]',
    ),
    # With rewritten addresses, only the buttons under a post still carry the id.
    author_id=(
        ".author_information strong a@href",
        ".post_author a@href",
        'a[href*="action=finduser"]@href',
    ),
    author_id_pattern=r"^[^?]*\.php\?(?:.*&)?uid=(\d+)|user-(\d+)\.html",
    body=".post_body",
    skip=".codeblock > .title, .signature",
    spoiler=".spoiler_body, .spoiler_wrap, .spoiler",
    spoiler_header=".spoiler_header",
    emote=".mycode_me",
    joint="hr.mycode_hr",
    edited=".edited_post",
    forms=Forms(
        login=("member.php?action=login",),
        user="username",
        password="password",
        signed_in='a[href*="action=logout"]',
        own_id=(".welcome a@href",),
        own_id_pattern=r"uid=(\d+)|user-(\d+)\.html",
        reply="newreply.php?tid={thread}",
        message="message",
        submit="submit",
        tick=("remember", "postoptions[disablesmilies]"),
        stored=r"(?i)showthread\.php|thread-|#pid\d",
        # An error page is a plain table, and so is the review of the thread under a form.
        errors="div.error li, body:not(:has(textarea, .error, .post_body)) #content td.trow1",
        flood=60,
    ),
)
