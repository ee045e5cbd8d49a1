"""A page's forms as a browser sends them: every field as it was drawn, and the button that was pressed."""

import html
import re
from html.parser import HTMLParser

from werkzeug.datastructures import MultiDict


class _Forms(HTMLParser):
    def __init__(self, page):
        super().__init__()
        self.buttons, self.form, self.fields, self.open, self.text, self.options = [], {}, MultiDict(), {}, "", []
        self.feed(page)

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        if tag == "form":
            self.form, self.fields = given, MultiDict()
        elif tag in ("button", "textarea", "select"):
            self.open, self.text, self.options = given, "", []
        elif tag == "option":
            self.options.insert(0 if "selected" in given else len(self.options), given["value"])
        elif "name" in given and ("checked" in given or given.get("type") not in ("radio", "checkbox", "file")):
            self.fields.add(given["name"], given.get("value", ""))

    def handle_data(self, data):
        self.text += data

    def handle_endtag(self, tag):
        if tag == "button":
            self.buttons.append((self.text.strip(), self.form | self.open, self.fields))
        elif tag in ("textarea", "select"):
            self.fields.add(self.open["name"], self.text if tag == "textarea" else self.options[0])


def _button(page, label):
    return next((button, fields.copy()) for text, button, fields in _Forms(page.text).buttons if text == label)


def fields_beside(page, label):
    return _button(page, label)[1]


def press(visitor, page, label, /, **typed):
    button, fields = _button(page, label)
    for name, value in (typed | ({button["name"]: button.get("value", "")} if "name" in button else {})).items():
        fields.setlist(name, value if isinstance(value, list) else [value])
    url = button.get("formaction") or button.get("action") or page.request.full_path
    return visitor.post(url.partition("#")[0], data=fields)


def address_of(page, label):
    return html.unescape(re.search(rf'<a [^>]*href="([^"]+)"[^>]*>{label}</a>', page.text)[1])
