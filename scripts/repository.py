"""The web address of the repository, for the site to link to."""

import os
import re
import subprocess
from pathlib import Path


def repository(root: Path) -> str:
    """REPOSITORY if that is set, or else git's origin, or else ""."""
    if given := os.environ.get("REPOSITORY", "").strip():
        if not web_address(given):
            raise SystemExit(
                f"REPOSITORY is {given!r}, not an address like https://HOST/OWNER/NAME."
            )
        return web_address(given)
    command = ["git", "-C", root, "config", "remote.origin.url"]
    return web_address(subprocess.run(command, capture_output=True, text=True).stdout.strip())


def web_address(remote: str) -> str:
    """A git remote as a web page, without its user name or token. A folder gives ""."""
    host, path = r"(?:[^/]*@)?(?P<host>[\w.-]{2,}", r"(?P<path>[\w.~/%+-]+?)(?:\.git)?/*"
    if found := re.fullmatch(rf"(https?)://{host}(?::\d+)?)/{path}", remote, re.IGNORECASE):
        return f"{found[1].lower()}://{found['host']}/{found['path']}"
    ssh = re.fullmatch(rf"(?:ssh|git)://{host})(?::\d+)?/{path}", remote)
    found = ssh or re.fullmatch(rf"{host}):(?!/){path}", remote)
    return f"https://{found['host']}/{found['path']}" if found else ""
