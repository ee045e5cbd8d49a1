"""The Flask application."""

from flask import Flask
from flask_compress import Compress

from recorder.secret_key import secret_key
from recorder.store.database import Store
from replay_ui.pages import access, accounts, context, disputes, errors, links, matches, public, security, staff


def create_app(database: str) -> Flask:
    with Store(database) as store:
        key = secret_key(store.path)
    app = Flask(__name__)
    app.config.update(DATABASE=database, COMPRESS_ALGORITHM=["br", "gzip"])
    Compress(app)
    context.install(app)
    errors.install(app)
    access.install(app)
    security.install(app, key)
    for page in (public, accounts, matches, links, disputes, staff):
        app.register_blueprint(page.blueprint)
    security.limit_password_guesses(app, accounts.ASKING_FOR_A_PASSWORD)
    return app
