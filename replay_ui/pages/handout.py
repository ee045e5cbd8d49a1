"""A URL made ready to hand to somebody: to copy, or to scan."""

from dataclasses import dataclass
from typing import Any
from urllib.parse import urlsplit

import segno
from flask import url_for
from markupsafe import Markup


@dataclass(frozen=True, slots=True)
class Handout:
    url: str
    qr: Markup
    only_works_here: bool


def handout(endpoint: str, **values: Any) -> Handout:
    url = url_for(endpoint, _external=True, **values)
    # Not segno.make, which may give a Micro QR that phones cannot read.
    qr = segno.make_qr(url, error="m").svg_inline(omitsize=True, light="#fff", svgclass=None, lineclass=None)
    return Handout(url, Markup(qr), urlsplit(url).hostname in ("localhost", "127.0.0.1", "::1"))
