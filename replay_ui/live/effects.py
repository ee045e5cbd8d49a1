"""Effects by hand, as lines with blanks."""

from typing import Any, Final

from engine.model.terms import RECURSOS
from replay_ui.live.ways import Ask, area_ask, card_ask
from replay_ui.phrases import words
from schemas.words.phrases import Language

# The phrasebook's effects, the most usual first. Each blank names what is asked for it.
_EFFECTS: Final = {
    "damage": ("Inflige {0} de daño a {1}", "number", "standing"),
    "hit_opponent": ("Inflige {0} de daño a tu oponente", "number"),
    "draw": ("Roba {0} cartas", "number"),
    "gain_vida": ("Gana {0} de VIDA", "number"),
    "lose_vida": ("Pierde {0} de VIDA", "number"),
    "generate": ("Genera {0} {1}", "number", "recurso"),
    "heal": ("Cura {0} de daño a {1}", "number", "standing"),
    "modify": ("{0} {1} {2} de {3}{4}", "standing", "sign", "number", "stat", "duration"),
    "keyword": ("{0} {1}{2}", "standing", "keyword", "duration"),
    "kill": ("Mata a {0}", "standing"),
    "bury": ("Sepulta {0}", "any"),
    "revive": ("Revive {0}", "standing"),
    "infect": ("Infecta {0}", "standing"),
    "give_back": ("Devuelve {0} a la Mano", "any"),
    "place": ("Coloca {0}{1} en {2}", "any", "state", "area"),
    "join": ("Une {0} a {1}{2}", "any", "host", "role"),
    "switch": ("Cambia de Área {0}", "standing"),
    "search": ("Busca {0} en tu Mazo Tangible", "tangible"),
    "negate_agresion": ("Niega la agresión",),
    "negate_activation": ("Niega la activación",),
}
# The words of each option, and what it writes.
_OPTIONS: Final[dict[str, dict[str, str]]] = {
    "recurso": {f"ui.recurso.{each}": each for each in RECURSOS},
    "sign": {"option.gains": "gana", "option.loses": "pierde"},
    "stat": {
        "ui.stat.agresor": "Poder Agresor",
        "ui.stat.defensor": "Poder Defensor",
        "ui.stat.vitalidad": "Vitalidad",
    },
    "keyword": {
        "ui.keyword.penetrar": "gana PENETRAR",
        "ui.keyword.infeccion": "gana INFECCIÓN",
        "ui.keyword.no_agresion": "no puede agredir",
    },
    "duration": {"option.for_the_turn": " hasta el fin del turno", "option.lasting": ""},
    "state": {"option.living": "", "ui.cadaver": " como Cadáver"},
    "role": {"ui.joined": "", "ui.recipiente": " como Recipiente"},
}


def _ask(name: str, language: Language) -> Ask:
    if name in _OPTIONS:
        options = [[words(key).say(language), text] for key, text in _OPTIONS[name].items()]
        return {"kind": "option", "label": words(f"ask.{name}").say(language), "options": options}
    if name == "number":
        return {"kind": "number", "label": words("ask.number").say(language)}
    if name == "area":
        return area_ask(language)
    return card_ask(language, "host") if name == "host" else card_ask(language, "card", name)


def effect_forms(language: Language) -> list[dict[str, Any]]:
    return [
        {
            "label": words(f"effect.{name}").say(language),
            "line": f"aplica: {text}",
            "asks": [_ask(each, language) for each in asks],
        }
        for name, (text, *asks) in _EFFECTS.items()
    ]
