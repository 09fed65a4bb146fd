"""Opens a file in the user's text editor."""

import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

from rtd_bot.errors import BotError


def edit_file(path: Path) -> None:
    try:
        program, *options = _chosen_editor() or _usual_editor()
        subprocess.run([shutil.which(program) or program, *options, str(path)], check=True)
    except (OSError, ValueError, subprocess.CalledProcessError) as error:
        advice = f"Open {path} yourself, or set EDITOR to one that works."
        raise BotError(f"The editor failed ({error}). {advice}") from error


def _chosen_editor() -> list[str]:
    command = os.environ.get("VISUAL") or os.environ.get("EDITOR") or ""
    return [word.strip('"') for word in shlex.split(command, posix=os.name == "posix")]


def _usual_editor() -> list[str]:
    if sys.platform == "win32":
        return ["notepad"]
    if sys.platform == "darwin":
        return ["open", "-t"]
    return [next(filter(shutil.which, ("sensible-editor", "nano")), "vi")]
