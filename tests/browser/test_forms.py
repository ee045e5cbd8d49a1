"""What only a browser does with forms: drafts, refilling, and printing."""

from playwright.sync_api import expect


def test_what_is_typed_on_a_dispute_outlasts_other_pages_a_language_and_a_reload(eventful, signed_in):
    page = signed_in("Olga", f"/matches/{eventful.id}/disputes/{eventful.moves + 1}")
    page.locator("[name=account_a]").fill("No lo vi")
    page.locator("[name=reason]").fill("Se sigue.")
    page.locator("summary", has_text="Sanción").tap()
    page.locator("[name=level_B]").select_option("warning")

    def expect_it_all():
        expect(page.locator("[name=account_a]")).to_have_value("No lo vi")
        expect(page.locator("[name=reason]")).to_have_value("Se sigue.")
        expect(page.locator("[name=level_B]")).to_be_visible()
        expect(page.locator("[name=level_B]")).to_have_value("warning")

    page.get_by_role("link", name="Comparar lecturas").tap()
    page.get_by_role("link", name="Volver a la disputa").tap()
    expect_it_all()
    expect(page.get_by_text("Hay cambios sin guardar")).to_be_visible()
    page.get_by_role("button", name="Guardar").tap()
    expect(page.get_by_text("El fallo aún no está registrado")).to_be_visible()
    page.get_by_role("link", name="EN", exact=True).tap()
    expect(page.get_by_text("The ruling is not recorded yet")).to_be_visible()
    page.wait_for_url(lambda url: "sent=" not in url)
    page.reload()
    expect_it_all()

    page.get_by_role("link", name="Report").tap()
    page.wait_for_url("**/report")
    page.evaluate("window.printed = 0; window.print = () => printed++; null")
    page.locator("#print").dblclick()
    assert page.evaluate("printed") == 1


def test_any_form_is_filled_in_again_after_a_refusal_or_a_change_of_language(eventful, signed_in):
    page = signed_in("Olga", f"/tournaments/{eventful.tournament}/penalties?player=Ana")
    page.locator("[name=infraction]").select_option("Jugada ilegal")
    page.locator("[name=level]").select_option("warning")
    page.locator("[name=reason]").fill("  ")
    page.get_by_role("link", name="EN", exact=True).tap()
    expect(page.locator("html")).to_have_attribute("lang", "en")
    expect(page.locator("[name=level]")).to_have_value("warning")
    page.get_by_role("button", name="Give the penalty").tap()
    expect(page.locator("[name=reason]")).to_have_attribute("aria-invalid", "true")
    expect(page.locator("[name=infraction]")).to_have_value("Jugada ilegal")
    page.locator("[name=reason]").fill("Otra vez")
    page.get_by_role("button", name="Give the penalty").dblclick()
    expect(page.locator("#given li", has_text="Otra vez")).to_have_count(1)
