"""The list of matches, and the viewer."""

from dataclasses import asdict

from flask import Blueprint, render_template, request, url_for

from engine.rulebook import READINGS
from recorder.listing import list_matches
from recorder.matches import load_match
from replay_ui.pages import context
from replay_ui.phrases import words
from replay_ui.story.frames import frames_of
from schemas.forms import ListQuerySchema

blueprint = Blueprint("matches", __name__)


@blueprint.get("/")
def index() -> str:
    query = ListQuerySchema().load(request.args)
    return render_template("matches.html", page=list_matches(context.store(), **query))


@blueprint.get("/matches/<match>")
def show(match: str) -> str:
    stored, language = load_match(context.store(), match), context.language()
    data = frames_of(stored.setup, stored.steps(), stored.summary.names, language, with_responses=True) | {
        "near": "A",
        "rulesUrl": url_for("rules.index"),
        "words": {key[3:]: entry[language] for key, entry in words.entries.items() if key.startswith("ui.")},
    }
    readings = {name: value for name, value in asdict(stored.setup.readings).items() if value != READINGS[name][0]}
    return render_template("match.html", summary=stored.summary, headers=stored.headers, readings=readings, data=data)
