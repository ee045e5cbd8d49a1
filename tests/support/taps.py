"""Hands that record or play a move on a phone, and count their taps. Typing is not a tap."""

from playwright.sync_api import expect

from engine.implied import catch_up
from engine.state import copy_of
from engine.terms import ON_TABLERO
from engine.verbs import judge
from schemas.notation.moves import write_move

NAMES = {"A": "Ana", "B": "Beto"}


def play_of(state, move):
    state = copy_of(state)
    catch_up(state, move)
    return judge(state, move).play


class Hands:
    def __init__(self, page):
        self.page = page
        self.taps = 0

    def tap(self, locator):
        locator.first.tap()
        self.taps += 1

    def button(self, label, within="#desk"):
        return (
            self.page.locator(f"{within} button:enabled")
            .filter(has=self.page.get_by_text(label, exact=True))
            .or_(self.page.locator(f"{within} button:enabled").and_(self.page.get_by_text(label, exact=True)))
        )

    def press(self, *labels):
        for label in labels:
            self.tap(self.button(label))

    def choose(self, *labels):
        for label in labels:
            self.tap(self.button(label, "#sheet[open]"))

    def place(self, place):
        self.tap(self.page.locator(f'#board [data-place="{place}"]'))

    def standing(self, name, player):
        self.tap(self.page.locator(f"#board .player-{player} .card", has_text=name))

    def pick(self, name):
        self.page.locator("#sheet[open] input").fill(name[:4])
        self.choose(name)

    def type_line(self, line):
        self.press("Más")
        self.choose("Escribir una línea")
        self.page.locator("#sheet[open] input").fill(line)
        self.page.keyboard.press("Enter")

    def wait_until_sent(self):
        self.page.wait_for_selector('#desk[data-state="sent"]:not(.asking)', state="attached")

    def told(self, text):
        expect(self.page.locator("#told")).to_contain_text(text)


class Scribe(Hands):
    PLAIN = {"pasa": "Pasa", "avanza": "Fase", "termina": "Terminar turno", "sigue": "Hecho"}  # noqa: RUF012

    def hidden(self, name):
        chip = self.button(name)
        if chip.count():
            self.tap(chip)
        else:
            self.press("Buscar")
            self.pick(name)

    def play(self, name, way):
        self.hidden(name)
        self.press(way)

    def _card(self, card):
        if card.zone in ON_TABLERO:
            self.place(card.id)
        elif card.zone == "sepultura":
            self.place(f"{card.owner}.sepultura")
            self.choose(card.spec.name)
        else:
            self.hidden(card.spec.name)

    def _choices(self, move, play):
        for card in (card for group in play.picks for card in group):
            if card.zone in ON_TABLERO:
                self.place(card.id)
            else:
                self.choose(card.spec.name) if card.zone == "sepultura" else self.pick(card.spec.name)
        if play.ability and play.ability.places:
            self.press(move.area.title())

    def _trigger(self, move, play):
        rows = self.page.locator(".prompt", has=self.page.get_by_text(move.card.name, exact=True))
        labels = ["Omitir"] if move.verb == "omite" else ["Resolver", "Se anunció"]
        self.tap(rows.locator(", ".join(f'button:text-is("{label}")' for label in labels)))
        self._choices(move, play)

    def _swap(self, move):
        self.tap(self.page.locator(".prompt", has_text="Apoyo").get_by_text(NAMES[move.player]))
        for half, names in enumerate([move.taken_out, move.put_in]):
            for name in names:
                self.tap(self.page.locator("#sheet[open] section").nth(half).get_by_text("Por su nombre"))
                self.pick(name)
        self.choose("Hacer los cambios" if move.taken_out else "Sin cambios")

    def _with_card(self, move, play):
        if move.verb == "responde":
            self.press("Responde")
        self._card(play.card)
        if move.verb in ("baja", "coloca"):
            self.press(f"{'Bajar a' if move.verb == 'baja' else 'Colocar en'} {move.area.title()}")
        elif move.verb in ("agrede", "une"):
            self.place(play.target.id if play.target else f"{move.target_player}.vida")
        elif move.verb in ("cambia", "sepulta"):
            self.press("Sepultar" if move.verb == "sepulta" else "Cambiar de Área")
        else:
            expect(self.page.locator(".asks b")).to_have_text(move.card.name)
            if self.button(play.ability.text).count():
                self.press(play.ability.text)
        self._choices(move, play)

    def record(self, state, move):
        """Returns the taps that it took, leaving out the one that says which of several payments was made."""
        before = self.taps
        if move.verb in self.PLAIN:
            self.press(self.PLAIN[move.verb])
        elif move.verb == "empieza":
            self.tap(self.page.locator(".prompt", has_text="empieza").get_by_text(NAMES[move.player]))
        elif move.verb == "apoyo":
            self._swap(move)
        elif move.verb in ("resuelve", "omite"):
            self._trigger(move, play_of(state, move))
        else:
            self._with_card(move, play_of(state, move))
        taps = self.taps - before
        self.page.wait_for_selector('#desk[data-state="sent"]:not(.asking), #sheet[open] code', state="attached")
        if self.page.locator("#sheet[open] code").count():
            payment = write_move(move).partition(" pagando ")[2]
            assert payment, self.page.locator("#sheet").inner_text()
            self.tap(self.page.locator("#sheet[open] button", has_text=f"pagando {payment}"))
            self.wait_until_sent()
        return taps
