"""What a form brings: files, pasted text, and answers about names."""

from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Iterable

from flask import abort, request

from recorder.organising.rounds.lookup import Answers
from schemas.log.entries import digest
from schemas.notation.uploads import Upload
from schemas.words.errors import excerpt


def _kept(value: str) -> Upload:
    content, _, name = value.partition(":")
    try:
        return Upload(excerpt(name, 200), urlsafe_b64decode(content))
    except ValueError:
        abort(400)


def _chosen_files() -> list[Upload]:
    return [Upload(excerpt(each.filename, 200), each.read()) for each in request.files.getlist("file") if each.filename]


def sent_files() -> list[Upload]:
    """The files just chosen, or else those that the form carried back."""
    return _chosen_files() or [_kept(each) for each in request.form.getlist("kept")]


def pasted() -> list[Upload]:
    text = request.form.get("text", "")
    return [Upload("", text.encode())] if text.strip() else []


def text_digest() -> str:
    return digest(" ".join(request.form.get("text", "").split()))


def latest_given() -> list[Upload]:
    """A file or the pasted text, whichever was given last. `set_aside` is the digest of text that a file followed."""
    is_text_new = request.form.get("set_aside") != text_digest()
    return (_chosen_files() or (pasted() if is_text_new else []) or sent_files() or pasted())[:1]


def to_keep(files: Iterable[Upload]) -> list[tuple[str, str]]:
    """Files as hidden fields, beside their names, since a browser cannot be given a file back."""
    return [(each.name, f"{urlsafe_b64encode(each.data).decode()}:{each.name}") for each in files if each.name]


def typed_answers() -> Answers:
    """What a form that names a table has been told about it and its players."""
    return Answers(excerpt(request.form.get("table", "")), chosen_names(), at_a_form=True)


def chosen_names() -> dict[str, str]:
    return {key.removeprefix("who:"): value for key, value in request.form.items() if key.startswith("who:")}
