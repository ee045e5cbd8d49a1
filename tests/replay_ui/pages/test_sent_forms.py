"""What every form has: it is done once, its answer changes language, and refused it is shown again."""

import html
import json
import re
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO

import pytest

from recorder.judging.hearings import open_dispute
from recorder.judging.precedents import precedents_of, publish
from replay_ui.web import sent_forms
from tests.support.forms import address_of, press
from tests.support.site import handed_out

PENALTY = {"infraction": "Jugada ilegal", "level": "warning", "reason": "Otra vez"}
# The table that each fills, its page, its button, and what is typed.
FORMS = {
    "links": ("/matches/{match}/links", "Create link", {}),
    "invitations": ("/tournaments/{tournament}/staff", "Invite", {}),
    "api_tokens": ("/account", "Make a token", {"label": "Marcador"}),
    "penalties": ("/tournaments/{tournament}/penalties?player=Ana", "Give the penalty", PENALTY),
    "precedents": ("/matches/{match}/disputes/1/precedent", "Publish", {"title": "El daño"}),
}


@pytest.fixture
def olga(site):
    return site.visitor("Olga")


@pytest.fixture
def form(site, match, olga):
    """Opens one of the forms, and gives what sends it."""
    site.rule(match, open_dispute(site.store, match.id, "test", 0), "Se sigue.")

    def open_form(table):
        url, button, typed = FORMS[table]
        page = olga.get(url.format(match=match.id, tournament=match.tournament))
        return lambda **more: press(olga, page, button, **typed | more)

    return open_form


def count(site, table):
    return len(site.store.rows(f"SELECT 1 FROM {table}"))


@pytest.mark.parametrize("table", FORMS)
def test_a_double_tap_does_it_once_and_shows_the_same_page(site, form, table):
    send = form(table)
    with ThreadPoolExecutor() as taps:
        first, second = (each.result() for each in [taps.submit(send), taps.submit(send)])
    assert first.status_code in (201, 303)
    assert (first.status_code, first.location) == (second.status_code, second.location)
    assert first.location or first.text == second.text
    assert count(site, table) == 1


@pytest.mark.parametrize("table", ["penalties", "precedents"])
def test_a_server_that_did_not_see_the_first_tap_still_does_it_once(site, form, table):
    send = form(table)
    send()
    site.forget_answers()
    assert (send().status_code, count(site, table)) == (303, 1)


def test_a_form_opened_again_or_with_other_values_is_another(site, form):
    send = form("penalties")
    send()
    send(reason="Y otra")
    form("penalties")()
    assert count(site, "penalties") == 3


def test_a_program_gives_a_penalty_once_for_each_client_id(site, match):
    program, path = site.program(), f"tournaments/{match.tournament}/penalties"
    first, again, other = (program.post(path, player="Ana", client_id=each, **PENALTY).json for each in "aab")
    assert first == again != other
    assert program.post(path, player="Beto", client_id="a", **PENALTY).status_code == 409
    assert count(site, "penalties") == 2


@pytest.mark.parametrize("table", ["links", "invitations", "api_tokens"])
def test_what_is_shown_once_survives_a_change_of_language(site, form, olga, table):
    made = form(table)()
    spanish = olga.get(address_of(made, "ES"))
    english = olga.get(address_of(spanish, "EN"))
    secret = re.search(r'readonly value="([^"]+)"', made.text)[1]
    assert '<html lang="es"' in spanish.text and secret in spanish.text
    assert spanish.text.count('class="qr"') == made.text.count('class="qr"')
    assert (english.text, count(site, table)) == (made.text, 1)


def test_an_answer_is_only_for_its_own_session_and_only_for_a_while(site, form, olga, monkeypatch):
    made, elsewhere = form("links")(), site.visitor("Olga")
    elsewhere.get("/account")
    assert handed_out(made) not in elsewhere.get(address_of(made, "ES")).text
    monkeypatch.setattr(sent_forms, "KEPT_SECONDS", 0)
    later = olga.get(address_of(made, "ES"))
    assert later.status_code == 200 and handed_out(made) not in later.text


@pytest.mark.parametrize(
    ("table", "typed"),
    [("api_tokens", {"label": " "}), ("penalties", {"reason": " "}), ("precedents", {"text": "a" * 2001})],
)
def test_a_blank_or_long_field_shows_its_form_again_with_what_was_typed(site, form, olga, table, typed):
    refused = form(table)(**typed)
    assert (refused.status_code, count(site, table)) == (400, 0)
    assert FORMS[table][1] in refused.text and "Blank or too long" in refused.text
    again = json.loads(html.unescape(re.search(r'data-form="([^"]+)"', refused.text)[1]))
    assert again["invalid"] == [*typed]
    assert all(again["sent"][name] == [value] for name, value in (FORMS[table][2] | typed).items())
    assert "En blanco o demasiado largo" in olga.get(address_of(refused, "ES")).text


def test_a_refusal_is_shown_on_the_forms_own_page_and_a_password_is_never_sent_back(site, olga):
    refused = press(olga, olga.get("/account"), "Create", name=" ")
    assert (refused.status_code, refused.request.path) == (400, "/tournaments")
    assert "Make a token" in refused.text
    nobody = site.visitor()
    refused = press(nobody, nobody.get("/login"), "Sign in", name=" ", password="muy secreta")
    assert 'id="refused"' in refused.text and "muy secreta" not in refused.text


def test_withdrawing_a_precedent_names_it_first(site, match, form, olga):
    publish(site.store, match, 1, "test", "El daño", readings={"dano": "se_cura"})
    page = olga.get(f"/tournaments/{match.tournament}/precedents")
    assert re.search(r'(?s)<details class="confirm">.*“El daño” will be withdrawn.*its reading.*<button', page.text)
    press(olga, page, "Yes, withdraw")
    assert precedents_of(site.store, match.tournament) == []


def test_a_preview_changes_language_and_can_still_be_saved(site, match, olga):
    url = f"/tournaments/{match.tournament}/cards"
    file = (BytesIO("nombre,tipo,agresor,vitalidad\nÑandú,entidad,2,2\n".encode()), "cartas.csv")
    spanish = olga.get(address_of(olga.submit(url, file=file), "ES"))
    assert '<html lang="es"' in spanish.text and "Ñandú" in spanish.text
    save = re.search(r'<button[^>]* name="save"[^>]*>([^<]+)', spanish.text)[1]
    assert press(olga, spanish, save).status_code == 303
    assert "Ñandú" in olga.get(url).text
