"""Options, naming, and answers to what a text waits for, by taps at a paper table. `Scribe.step` reads the taps."""

import pytest
from playwright.sync_api import expect

from tests.support.scripted import scripted_match

BOARD = (
    'Agresor A: "Curandera del Monte", "Tahúr del Truco", "Gigante Patagón" (daño 2), "Almamula"',
    'Agresor B: "Carpincho", "Puma Cebado" (unida "Nudo de Cinta Negra"), "Fogón"',
    'Sepultura A: "Tero", "Pirca", "Tero"',
)
ANNOUNCING = """
A activa "Curandera del Monte" opción 3  #> @Curandera del Monte > … > Opción 3: Gana 3 de VIDA
A activa "Flor de Irupé" opción 1 y 2 sobre "Gigante Patagón", "Nudo de Cinta Negra" de B unida
    #> +Flor de Irupé > …Maldición > …Cura > @Gigante Patagón > @Nudo de Cinta Negra
A activa "Piel de Uturunco" nombrando "Bestia" sobre "Tahúr del Truco"
    #> +Piel de Uturunco > [Bestia] > @Tahúr del Truco
A activa "Ofrenda de Agosto" sobre "Pirca" de A de la Sepultura  #> +Ofrenda de Agosto > [Pirca] > [Listo: Pirca]
A activa "Fogón" de B  #> @Fogón > …
A activa "Olvido"  #> +Olvido > [No se vio]
"""
ANSWERING = """
A activa "Taba"  #> +Taba > …
A obtiene cruz  #> Cruz
A activa "Trato con Mandinga"  #> +Trato con Mandinga > …
B elige opción 1  #> Anotar > Opción 1
B elige "Carpincho"  #> Anotar > @Carpincho
A baja "Payador" en agresor  #> +Payador > Bajar a Agresor
B elige sí  #> Sí
B elige "Tero"  #> Anotar > /Tero > [Listo: Tero]
A agrede con "Tahúr del Truco" a B  #> @Tahúr del Truco > @B.vida
A obtiene 5  #> Anotar > 5
A activa "Bendición" sobre "Payador"  #> +Bendición > @Payador
A activa "Payador" habilidad 2 sobre "Puma Cebado"  #> @Payador > … > @Puma Cebado
"""
OFFLINE = """
A activa "Taba"  #> offline > +Taba > …
A obtiene cara  #> Anotar > [Una moneda] > Cara
A activa "Trato con Mandinga"  #> +Trato con Mandinga > …
B elige opción 1  #> Anotar > [Una opción] > Beto > Opción 1 > Ninguna más
B elige "Carpincho"  #> Anotar > [Cartas elegidas] > Beto > @Carpincho > Listo: Carpincho
A baja "Montonero" en agresor  #> +Montonero > Bajar a Agresor
A agrede con "Montonero" a B  #> @Montonero > @B.vida
B muestra "Tero", "Pirca"
    #> Más > [Algo que se eligió o salió] > [Cartas que salieron] > Beto > /Tero > /Pirca > [Listo: Tero, Pirca]
#> online
"""


@pytest.mark.parametrize("script", [ANNOUNCING, ANSWERING, OFFLINE], ids=["announcing", "answering", "offline"])
def test_the_taps_record_their_lines_with_no_finding(site, scribe_of, tmp_path, script):
    match = scripted_match(site, tmp_path, *BOARD)
    scribe_of(match).follow(script)
    judge = site.program(match)
    assert judge.lines == [move for line in script.splitlines() if (move := line.partition("#>")[0].strip())]
    assert judge.get("findings").json["findings"] == []


def test_an_answer_that_was_left_out_with_no_network_is_asked_for_afterwards(site, scribe_of, tmp_path):
    match = scripted_match(site, tmp_path, *BOARD)
    scribe = scribe_of(match)
    scribe.follow("#> offline > +Taba > … > Terminar turno > online")
    expect(scribe.page.locator(".alarm")).to_contain_text("Falta anotar algo")
    scribe.follow("#> Anotar > Cruz > [Corregir]")
    judge = site.program(match)
    assert judge.lines == ['A activa "Taba"', "A obtiene cruz", "A termina"]
    assert (judge.get("findings").json["findings"], judge.state["players"]["A"]["vida"]) == ([], 28)
