"""The match page's content, and the same page as one file that needs no server."""

import json
import re
from base64 import b64encode
from collections import Counter
from dataclasses import asdict
from hashlib import sha256
from pathlib import Path
from typing import Any

from jinja2 import Environment, PackageLoader
from markupsafe import Markup

from recorder.projection import Seen
from replay_ui.rules_text import rules_text
from replay_ui.story.frames import frames_of
from replay_ui.templating import VIEWER_STYLESHEETS, equip, script_words, speaking
from schemas.words.phrases import Language

_STATIC = Path(__file__).parent / "static"
_RELATIVE_IMPORT = re.compile(r'"\./([\w-]+\.js)"')


def viewer_values(seen: Seen, language: Language, rules_url: str) -> dict[str, Any]:
    """What match.html needs. It is given only a viewer's copy, so it has nothing hidden to leak."""
    setup = seen.setup
    data = frames_of(seen, language) | {
        "near": "B" if seen.view == "B" else "A",
        "rulesUrl": rules_url,
        "words": script_words(language, "ui."),
    }
    lists = {
        player: {mazo: Counter(names) for mazo, names in asdict(deck).items()} for player, deck in setup.lists.items()
    }
    return {"seen": seen, "data": data, "lists": lists, "readings": setup.readings.not_default()}


def _as_url(script: str) -> str:
    return f"data:text/javascript;base64,{b64encode(script.encode()).decode()}"


def _modules(entry: str) -> dict[str, str]:
    """The page's ES modules as data URLs, importing each other by bare name."""
    urls: dict[str, str] = {}
    wanted = [entry]
    while wanted:
        name = wanted.pop()
        if name not in urls:
            source = (_STATIC / name).read_text("utf-8")
            wanted += _RELATIVE_IMPORT.findall(source)
            urls[name] = _as_url(_RELATIVE_IMPORT.sub(r'"\1"', source))
    return urls


def _allowed(inline: str) -> str:
    return f"'sha256-{b64encode(sha256(inline.encode()).digest()).decode()}'"


def offline_file(seen: Seen, language: Language) -> str:
    environment = Environment(loader=PackageLoader("replay_ui"), autoescape=True)
    equip(environment)
    style = "".join((_STATIC / name).read_text("utf-8") for name in VIEWER_STYLESHEETS)
    imports = json.dumps({"imports": _modules("match-page.js")})
    start = 'import "match-page.js";'
    scripts = f"data: {_allowed(imports)} {_allowed(start)}"
    policy = f"default-src 'none'; img-src data:; style-src {_allowed(style)}; script-src {scripts}"
    inline = {"style": Markup(style), "imports": Markup(imports), "start": Markup(start), "policy": policy}
    values = speaking(language) | viewer_values(seen, language, rules_url="") | {"rules": rules_text(language)}
    return environment.get_template("offline.html").render(values, inline=inline)
