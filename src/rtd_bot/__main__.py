"""`python -m rtd_bot` is `rtd-bot`."""

from rtd_bot.cli import main

main()
