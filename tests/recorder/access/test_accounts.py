import os
import stat

import pytest
from click.testing import CliRunner

from recorder.access import staff
from recorder.access.accounts import account_named
from recorder.log.tournaments import tournament_named
from recorder.store.keys import Keys
from replay_ui.app import create_app
from replay_ui.cli import main
from replay_ui.pages import links
from tests.support.site import PASSWORD, handed_out


@pytest.fixture
def copa(site):
    return tournament_named(site.store, "Copa")


def test_only_the_latest_first_run_link_works_and_only_until_there_is_an_account(store):
    client = create_app(store.location).test_client()
    earlier, latest = staff.invite_owner(store), staff.invite_owner(store)
    assert [client.get(f"/join/{token}").status_code for token in (earlier, latest)] == [404, 200]
    assert staff.accept_as_new(store, latest, "Olga", PASSWORD).is_owner
    assert (client.get(f"/join/{latest}").status_code, staff.invite_owner(store)) == (404, None)


def test_an_invitation_survives_a_refusal_and_then_works_once(site, copa):
    url = handed_out(site.visitor("Olga").submit(f"/tournaments/{copa}/staff", role="scribe"))
    visitor = site.visitor()
    assert "at least 10 characters" in visitor.submit(url, name="Eva", password="corta").text
    assert "already an account" in visitor.submit(url, name="ÓLGA", password=PASSWORD).text
    assert visitor.submit(url, name="Eva", password=PASSWORD).location == "/"
    assert (account_named(site.store, "eva").roles, visitor.get("/").status_code) == ({copa: "scribe"}, 200)
    assert site.visitor().submit(url, name="Otro", password=PASSWORD).status_code == 404


@pytest.mark.parametrize(("invited_as", "becomes"), [("head_judge", "head_judge"), ("scribe", "judge")])
def test_an_existing_account_accepts_an_invitation_and_is_never_lowered(site, copa, invited_as, becomes):
    site.add_staff("Eva", copa, "judge")
    url = f"/join/{staff.invite(site.store, site.owner, copa, invited_as)}"
    assert site.visitor().submit(url, name="Eva", password="otra contraseña", existing="1").status_code == 401
    assert site.visitor().submit(url, name="Eva", password=PASSWORD, existing="1").status_code == 303
    assert account_named(site.store, "Eva").roles == {copa: becomes}


def test_an_invitation_expires_and_can_be_withdrawn(site, copa):
    withdrawn, expired = (staff.invite(site.store, site.owner, copa, "judge") for _ in range(2))
    invitation = staff.find_invitation(site.store, withdrawn).id
    site.visitor("Olga").submit(f"/tournaments/{copa}/invitations/{invitation}/withdraw")
    assert [site.visitor().get(f"/join/{token}").status_code for token in (withdrawn, expired)] == [404, 200]
    site.store.execute("UPDATE invitations SET expires_at = '2020'")
    assert site.visitor().get(f"/join/{expired}").status_code == 404


def test_the_database_holds_no_password_token_or_secret_key(site, copa, write_acta):
    link = site.link(site.add_match(write_acta("Mesa: 1")), "A").removeprefix("/s/")
    secrets = [PASSWORD, link, staff.invite(site.store, site.owner, copa, "judge"), site.app.secret_key]
    stored = b"".join(
        file.read_bytes() for file in site.store.keys.stem.parent.glob("acta.db*") if file.suffix != ".key"
    )
    assert b"$argon2id$" in stored
    assert [each for each in secrets if each.encode() in stored] == []


def test_the_secret_key_is_made_once_and_kept_private(tmp_path):
    first = Keys(tmp_path / "one.db").session()
    assert Keys(tmp_path / "one.db").session() == first != Keys(tmp_path / "two.db").session()
    assert os.name == "nt" or stat.S_IMODE((tmp_path / "one.db.key").stat().st_mode) == 0o600


def test_wrong_passwords_are_limited_by_name_without_locking_out_the_venue(site, copa):
    site.add_staff("Eva", copa, "judge")
    visitor = site.visitor()
    guesses = [visitor.submit("/login", name=" OLGA"[n % 2 :], password=f"intento {n}") for n in range(11)]
    assert [each.status_code for each in guesses] == [401] * 10 + [429]
    assert int(guesses[-1].headers["Retry-After"]) > 0
    invitation = f"/join/{staff.invite(site.store, site.owner, copa, 'judge')}"
    assert visitor.submit(invitation, name="Olga", password=PASSWORD, existing="1").status_code == 429
    assert all(site.visitor("Eva").get("/").status_code == 200 for _ in range(12))


def test_an_unknown_name_is_refused_like_a_wrong_password(site):
    pages = [site.visitor().submit("/login", name=name, password="no es esta") for name in ("Olga", "Nadie")]
    assert all(page.status_code == 401 and "The name or the password is wrong" in page.text for page in pages)


@pytest.mark.parametrize(
    ("wanted", "goes_to"),
    [
        ("/matches/x?at=3", "/matches/x?at=3"),
        ("//example.org", "/"),
        ("/\\example.org", "/"),
        ("https://example.org", "/"),
        ("/\t/example.org", "/"),
    ],
)
def test_signing_in_leads_back_only_to_this_site(site, wanted, goes_to):
    assert site.visitor("Olga").get("/login", query_string={"next": wanted}).location == goes_to


def test_changing_ones_password_needs_the_old_one_and_signs_out_other_devices(site):
    phone, laptop, new = site.visitor("Olga"), site.visitor("Olga"), "una contraseña nueva"
    tries = [("no es esta", new), (PASSWORD, "corta"), (PASSWORD, new)]
    statuses = [phone.submit("/account/password", password=old, new_password=each).status_code for old, each in tries]
    assert statuses == [401, 422, 200]
    assert [each.get("/").status_code for each in (phone, laptop)] == [200, 303]
    guesses = [phone.submit("/account/password", password="x", new_password=new, name=n) for n in range(10)]
    assert guesses[-1].status_code == 429


def test_resetting_a_password_signs_the_account_out(site):
    def reset(name, typed):
        return CliRunner().invoke(main, ["password", name, "--db", site.store.location, "--lang", "en"], input=typed)

    visitor = site.visitor("Olga")
    assert "The accounts are: Olga" in reset("Nadie", "").stderr
    assert (reset("olga", "corta\n").exit_code, visitor.get("/").status_code) == (2, 200)
    assert (reset("olga", "una contraseña nueva\n").exit_code, visitor.get("/").status_code) == (0, 303)
    assert [
        visitor.submit("/login", name="Olga", password=each).status_code for each in (PASSWORD, "una contraseña nueva")
    ] == [401, 303]


@pytest.mark.parametrize("path", ["/login", "/rules", "/nada", "/static/shared/styles/base.css"])
def test_every_response_has_a_strict_policy_and_sends_no_referrer(site, path):
    with site.visitor().get(path) as response:
        policy = response.headers["Content-Security-Policy"]
        assert policy.startswith("default-src 'none'") and "unsafe" not in policy
        assert response.headers["Referrer-Policy"] == "no-referrer"


def test_a_crash_on_a_link_is_logged_without_its_token(site, write_acta, monkeypatch, caplog):
    link = site.link(site.add_match(write_acta("Mesa: 1")), "A")
    monkeypatch.setattr(links, "redact_match", lambda *_: 1 / 0)
    response = site.visitor().get(link)
    assert (response.status_code, "Traceback" in response.text) == (500, False)
    assert caplog.text.count("/s/…") == 1
    assert link.removeprefix("/s/") not in caplog.text


def copy_of(site, visitor):
    name, copy = site.app.config["SESSION_COOKIE_NAME"], site.visitor()
    copy.set_cookie(name, visitor.get_cookie(name).value)
    return copy


def test_signing_out_ends_every_cookie_that_the_device_had_and_no_other_devices(site, copa):
    phone, laptop = site.visitor("Olga"), site.visitor("Olga")
    copies = [copy_of(site, phone)]
    assert phone.submit(f"/join/{staff.invite(site.store, site.owner, copa, 'judge')}").status_code == 303
    copies.append(copy_of(site, phone))
    assert [each.get("/").status_code for each in copies] == [200, 200]
    phone.submit("/logout")
    assert [each.get("/").status_code for each in (*copies, phone, laptop)] == [303, 303, 303, 200]
    assert copies[0].get("/api/v1/matches", headers={"X-Acta-Page": "1"}).status_code == 401
    assert copies[0].submit("/login", name="Olga", password=PASSWORD).status_code == 303
    assert [each.get("/").status_code for each in copies] == [200, 303]


def test_a_cookie_of_the_earlier_release_works_until_its_device_signs_out(site):
    phone, laptop = site.visitor(), site.visitor()
    for visitor, csrf_token in ((phone, "1" * 40), (laptop, "2" * 40)):
        with visitor.session_transaction() as session:
            session.update(_user_id=site.owner.session_key, _fresh=True, _permanent=True, csrf_token=csrf_token)
    unused, used = copy_of(site, phone), copy_of(site, phone)
    assert [each.get("/").status_code for each in (phone, used)] == [200, 200]
    phone.submit("/logout")
    assert [each.get("/").status_code for each in (phone, unused, used, laptop)] == [303, 303, 303, 200]
