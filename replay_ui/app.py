"""The Flask application."""

from flask import Flask
from flask_compress import Compress

from replay_ui.pages import context, errors, matches, rules, templating


def create_app(database: str) -> Flask:
    app = Flask(__name__)
    app.config.update(DATABASE=database, MAX_CONTENT_LENGTH=64_000, COMPRESS_ALGORITHM=["br", "gzip"])
    Compress(app)
    context.install(app)
    templating.install(app)
    errors.install(app)
    for page in (matches, rules):
        app.register_blueprint(page.blueprint)

    @app.get("/healthz")
    def healthz() -> dict[str, str]:
        context.store()
        return {"status": "ok"}

    return app
