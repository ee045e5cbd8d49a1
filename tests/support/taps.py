"""Hands that record or play a move on a phone, and count their taps. Typing is not a tap."""

import re
from dataclasses import replace
from math import dist
from time import monotonic

from playwright.sync_api import expect

from engine.lines.implied import catch_up
from engine.lines.verbs import judge
from engine.model.copying import copy_of
from engine.model.terms import ON_TABLERO
from schemas.cards.recursos import read_recursos
from schemas.notation.lines.moves import write_move

BOX_IN_VIEW = """node => {
  node.scrollIntoView({block: "nearest", inline: "nearest"});
  return {...node.getBoundingClientRect().toJSON(), inSheet: Boolean(node.closest("dialog"))};
}"""
NAMES = {"A": "Ana", "B": "Beto"}


def play_of(state, move):
    state = copy_of(state)
    catch_up(state, move)
    return judge(state, move).play


class Hands:
    def __init__(self, page):
        self.page, self.is_offline = page, False
        self.taps, self._spot, self._tapped_at, self._was_in_sheet = 0, (0, 0), 0, False

    def tap(self, locator):
        """The desk takes two quick taps on one spot for one, and is warier after a sheet has closed."""
        box = locator.first.evaluate(BOX_IN_VIEW)
        seconds, pixels = (0.72, 54) if self._was_in_sheet and not box["inSheet"] else (0.42, 30)
        spot, pause = (
            (box["x"] + box["width"] / 2, box["y"] + box["height"] / 2),
            self._tapped_at + seconds - monotonic(),
        )
        if pause > 0 and dist(spot, self._spot) < pixels:
            self.page.wait_for_timeout(pause * 1000)
        locator.first.tap()
        self._spot, self._tapped_at, self._was_in_sheet = spot, monotonic(), box["inSheet"]
        self.taps += 1

    def button(self, label):
        return self.page.locator(f'#desk [data-action="{label}"]:enabled')

    def press(self, *labels):
        for label in labels:
            self.tap(self.button(label))

    def choose(self, *labels):
        for label in labels:
            self.tap(self.page.locator("#sheet[open] button:enabled").get_by_text(label, exact=True))

    def place(self, place):
        self.tap(self.page.locator(f'#board [data-place="{place}"]'))

    def standing(self, name, player):
        self.tap(self.page.locator(f"#board .player-{player} .card", has_text=name))

    def pick(self, name):
        self.page.locator("#sheet[open] input").fill(name[:4])
        self.choose(name)

    def fill_in(self, values, submit):
        for label, value in values.items():
            self.page.locator("#sheet[open]").get_by_label(label).first.fill(value)
        self.choose(submit)

    def wait_for(self, position):
        """Rather than sit out the page's pause between questions, tells it that the network is back."""
        self.page.evaluate("dispatchEvent(new Event('online'))")
        self.page.wait_for_selector(f'#desk[data-position="{position}"]', state="attached")

    def go_offline(self):
        self.page.context.set_offline(True)
        self.is_offline = True
        expect(self.page.locator("#connection")).to_contain_text("Sin conexión")

    def go_online(self):
        self.page.context.set_offline(False)
        self.is_offline = False
        self.page.evaluate("dispatchEvent(new Event('online'))")
        self.wait_until_sent()

    def type_line(self, line):
        self.press("Más")
        self.choose("Escribir una línea")
        self.page.locator("#sheet[open] input").fill(line)
        self.page.keyboard.press("Enter")

    def wait_until_sent(self):
        self.page.wait_for_selector('#desk[data-state="sent"]:not(.asking)', state="attached")

    def read_the_screen(self):
        """A move made at the very moment that another device's appears is taken to be stale."""
        self.page.wait_for_timeout(700)

    def told(self, text):
        expect(self.page.locator("#told")).to_contain_text(text)


class Scribe(Hands):
    PLAIN = {"avanza": "Fase", "termina": "Terminar turno", "sigue": "Hecho"}  # noqa: RUF012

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

    def in_window(self, player, label):
        self.tap(self.page.locator(".prompt", has_text=f"Ventana de {NAMES[player]}").get_by_text(label, exact=True))

    def step(self, step):
        """One tap, by its first sign. With none of these it is a button of the desk, `offline` or `online`."""
        page, what = self.page, step[1:]
        match step[0]:
            case "+" if not what[0].isdigit():  # A card from the Mano or the Mazo Intangible.
                self.hidden(what)
            case "@" if what.endswith((".vida", ".sepultura")):
                self.place(what)
            case "@":
                self.tap(page.locator("#board .area [data-place]", has_text=what))
            case "…":  # The long button that has these words: an ability, or one of its options.
                self.tap(page.locator(".choices .long", has_text=what))
            case "*":  # An effect that the card's text must have brought to the top.
                self.tap(page.locator("#sheet[open] .primary").get_by_text(what, exact=True))
            case "[":
                self.choose(what[:-1])
            case "/":
                self.pick(what)
            case _:
                {"offline": self.go_offline, "online": self.go_online}.get(step, lambda: self.press(step))()

    def follow(self, script):
        """Each line's steps come after its `#>`."""
        for line in script.splitlines():
            steps = [*filter(None, line.partition("#> ")[2].split(" > "))]
            for step in steps:
                self.step(step)
            if steps and not self.is_offline:
                self.wait_until_sent()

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
            self.in_window(move.player, "Responde")
        self._card(play.card)
        if move.verb in ("baja", "coloca"):
            self.press(f"{'Bajar a' if move.verb == 'baja' else 'Colocar en'} {move.area.title()}")
        elif move.verb in ("agrede", "une"):
            self.place(play.target.id if play.target else f"{move.target_player}.vida")
        elif move.verb in ("cambia", "sepulta"):
            self.press("Sepultar" if move.verb == "sepulta" else "Cambiar de Área")
        elif not self.page.locator("#sheet[open]").count():
            expect(self.page.locator(".asks b")).to_have_text(move.card.name)
            if self.button(play.ability.text).count():
                self.press(play.ability.text)
        self._choices(move, play)

    def record(self, state, move):
        """Returns the taps that it took, leaving out the one that says which of several payments was made."""
        before = self.taps
        if move.verb in self.PLAIN:
            self.press(self.PLAIN[move.verb])
        elif move.verb == "pasa":
            self.in_window(move.player, "Pasa")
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
        if move.payment:
            self._pay(move.payment)
        return taps

    def _tap_payment(self, payment):
        offered = self.page.locator("#sheet[open] .long")
        meant = [read_recursos(text.split("pagando")[-1]) == payment for text in offered.all_inner_texts()]
        self.tap(offered.nth(meant.index(True) if any(meant) else 0))
        self.wait_until_sent()

    def _pay(self, payment):
        if self.page.locator("#sheet[open]").count():
            self._tap_payment(payment)
        paid = self.page.locator(".prompt p", has_text="Pagó")
        if paid.count() and read_recursos(paid.inner_text().removeprefix("Pagó")) != payment:
            self.press("Otro pago…")
            self._tap_payment(payment)


class Player(Hands):
    PLAIN = {"pasa": "Pasar", "avanza": "Fase", "termina": "Terminar turno", "sigue": "Hecho"}  # noqa: RUF012

    def _tap_offered(self, tap):
        if tap.get("player"):
            self.place(f"{tap['player']}.vida")
        elif tap.get("cards"):
            self.place(tap["cards"][-1])
        else:
            self.press(tap["label"])

    def _swap(self, move):
        self.press("Cambiar…")
        for half, names in enumerate([move.taken_out, move.put_in]):
            for name in names:
                held = self.page.locator("#sheet[open] section").nth(half).locator(".held:enabled")
                self.tap(held.filter(has_text=re.compile(rf"^\d {name}$")))
        self.choose("Hacer los cambios")

    def play(self, move, program, chance):
        """Taps a move's opening, and any answers after it. `program` is the same seat, to learn what is offered."""
        if move.verb in self.PLAIN:
            self.press(self.PLAIN[move.verb])
        elif move.verb == "empieza":
            self.press(NAMES[move.player])
        elif move.verb == "apoyo":
            self._swap(move) if move.taken_out else self.press("Sin cambios")
        elif move.verb == "omite":
            self.tap(self.page.locator(".prompt", has_text=move.card.name).get_by_text("Omitir"))
        else:
            option = self._open(move, program.get("choices", lang="es").json["options"])
            while "path" in option:
                option = chance.choice(program.get("choices", lang="es", path=option["path"]).json["options"])
                self._tap_offered(option)
            self.wait_until_sent()
            return option["line"]
        self.wait_until_sent()
        return write_move(move)

    def _open(self, move, options):
        area = move.area if move.verb in ("baja", "coloca") else None
        bare = write_move(replace(move, chosen=(), payment=None, area=area))
        option = min((each for each in options if each["line"].startswith(bare)), key=lambda each: len(each["line"]))
        taps = option["taps"]
        if move.verb == "resuelve":
            self.tap(self.page.locator(".prompt", has_text=option["text"]).get_by_text("Resolver"))
            return option
        if taps[0]["cards"]:
            self.place(taps[0]["cards"][-1])
        else:
            self.hold(taps[0]["label"], taps[0]["zone"])
        for depth, tap in enumerate(taps[1:], 1):
            rivals = {repr(each["taps"][depth]) for each in options if each["taps"][:depth] == taps[:depth]}
            if len(rivals) > 1 or depth == 1:
                self._tap_offered(tap)
        return option

    def hold(self, name, zone="mano"):
        self.tap(self.page.locator(f".from-{zone}.offered", has_text=name))

    def use(self, text):
        """The button that begins with these words."""
        self.tap(self.page.locator(f'#desk [data-action^="{text}"]:enabled'))

    def sees(self, text):
        expect(self.page.locator("#offers")).to_contain_text(text)
