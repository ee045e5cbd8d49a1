"""The match page's content, and the same page as one file that needs no server."""

import json
import posixpath
import re
from base64 import b64encode
from collections import Counter
from dataclasses import asdict
from hashlib import sha256
from pathlib import Path
from typing import Any

from jinja2 import Environment, PackageLoader
from markupsafe import Markup

from recorder.visibility.matches import Seen
from replay_ui.presenting.templating import STYLESHEETS, equip, script_words, speaking
from replay_ui.story.frames import frames_of
from replay_ui.words.rules import rules_text
from schemas.words.phrases import Language

_STATIC = Path(__file__).parents[1] / "static"
_RELATIVE_IMPORT = re.compile(r'"(\.\.?/[\w./-]+\.js)"')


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


def _with_bare_imports(name: str) -> tuple[str, list[str]]:
    """A module's source, importing others by their paths below `static`, and those paths."""
    parts = _RELATIVE_IMPORT.split((_STATIC / name).read_text("utf-8"))
    parts[1::2] = [posixpath.normpath(posixpath.join(posixpath.dirname(name), each)) for each in parts[1::2]]
    return '"'.join(parts), parts[1::2]


def _modules(entry: str) -> dict[str, str]:
    """The page's ES modules as data URLs, by bare name."""
    urls: dict[str, str] = {}
    wanted = [entry]
    while wanted:
        if (name := wanted.pop()) not in urls:
            source, imported = _with_bare_imports(name)
            urls[name] = _as_url(source)
            wanted += imported
    return urls


def _allowed(inline: str) -> str:
    return f"'sha256-{b64encode(sha256(inline.encode()).digest()).decode()}'"


def offline_file(seen: Seen, language: Language) -> str:
    """The match page with its styles, modules and the rules inside it."""
    environment = Environment(loader=PackageLoader("replay_ui"), autoescape=True)
    equip(environment)
    style = "".join((_STATIC / name).read_text("utf-8") for name in STYLESHEETS["viewer"])
    imports = json.dumps({"imports": _modules("viewer/match-page.js")})
    start = 'import "viewer/match-page.js";'
    scripts = f"data: {_allowed(imports)} {_allowed(start)}"
    policy = f"default-src 'none'; img-src data:; style-src {_allowed(style)}; script-src {scripts}"
    licences = "\n".join(file.read_text("utf-8") for file in sorted(_STATIC.glob("shared/vendor/*/LICENSE")))
    inline = {"style": Markup(style), "imports": Markup(imports), "start": Markup(start), "policy": policy}
    values = speaking(language) | viewer_values(seen, language, rules_url="") | {"rules": rules_text(language)}
    return environment.get_template("viewer/offline.html").render(values, inline=inline, licences=licences)
