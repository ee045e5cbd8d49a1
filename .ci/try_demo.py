"""Runs the demo of the acta that is installed beside this Python, and asks for what a package could have left out."""

import re
import subprocess
import sys
from pathlib import Path
from urllib.parse import urljoin
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

import replay_ui

browser = build_opener(HTTPCookieProcessor(), ProxyHandler({}))


def get(url: str) -> str:
    with browser.open(url) as response:
        return str(response.read().decode())


assert Path(replay_ui.__file__).is_relative_to(sys.prefix), "this acta is not an installed one"
command = [str(Path(sys.executable).with_name("acta")), "demo", "--port", "0"]
with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as demo:
    try:
        urls = []
        for line in demo.stdout or ():
            urls += re.findall(r"http://\S+", line)
            if "Ctrl+C" in line:
                break
        home, replay, *_, seat = urls
        assert "Cartas no oficiales" in get(home)
        for page in (replay, seat):
            files = re.findall(r'"(/static/[^"]+)"', get(page))
            assert files and all(get(urljoin(page, each)) for each in files)
        assert "unofficial" in get(urljoin(home, "/rules?lang=en")).lower()
        assert "oficial" in get(urljoin(home, "/rules?lang=es")).lower()
    finally:
        demo.terminate()
assert demo.returncode == 0
print(f"The demo runs from {Path(replay_ui.__file__).parent}")
