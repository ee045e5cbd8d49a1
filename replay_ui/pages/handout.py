"""A URL made ready to hand to somebody: to copy, or to scan."""

from dataclasses import dataclass
from typing import Any
from urllib.parse import urlsplit

import segno
from flask import current_app, url_for
from markupsafe import Markup


@dataclass(frozen=True, slots=True)
class Handout:
    url: str
    qr: Markup
    only_works_here: bool


def _is_loopback(url: str) -> bool:
    return urlsplit(url).hostname in ("localhost", "127.0.0.1", "::1")


def handout(endpoint: str, **values: Any) -> Handout:
    url = url_for(endpoint, _external=True, **values)
    # The organiser's own browser is on the laptop that serves, and the phones are not.
    if _is_loopback(url) and (venue := current_app.config["VENUE_URLS"]):
        url = venue[0] + url_for(endpoint, **values)
    # Not segno.make, which may give a Micro QR that phones cannot read.
    qr = segno.make_qr(url, error="m").svg_inline(omitsize=True, light="#fff", svgclass=None, lineclass=None)
    return Handout(url, Markup(qr), _is_loopback(url))
