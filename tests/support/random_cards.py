"""Cards with random text from the whole phrasebook, to reach combinations that nobody would print."""

NOUNS = ["Entidad", "Entidad Tangible", "Entidad Intangible", "Estructura", "Herramienta", "Cadáver", "carta"]
QUALIFIERS = [
    "",
    "",
    "",
    " tuya",
    " enemiga",
    " de especie Ave",
    " de bandera Mar Azul",
    " de tu Mano",
    " de tu Sepultura",
]
FIXED = ["esta carta", "esta carta", "el Portador", "la Entidad agresora", "la carta agredida"]
CHANGES = [
    "gana 2 de Poder Agresor",
    "pierde 1 de Poder Defensor",
    "gana 2 de Vitalidad",
    "pierde 1 de Vitalidad",
    "gana PENETRAR",
    "gana INFECCIÓN",
    "no puede agredir",
]
EFFECTS = [
    "roba 1 carta",
    "genera 2 FE",
    "gana 1 de VIDA",
    "pierde 2 de VIDA",
    "inflige 3 de daño a tu oponente",
    "inflige 2 de daño a {}",
    "cura 1 de daño a {}",
    "mata a {}",
    "sepulta {}",
    "revive {}",
    "infecta {}",
    "devuelve {} a la Mano",
    "coloca {}",
    "coloca {} como Cadáver",
    "une {} a {}",
    "une {} a {} como Recipiente",
    "cambia de Área {}",
    "busca 1 Entidad en tu Mazo Tangible",
    "niega la agresión",
    "niega la activación",
    *(f"{{}} {change}{duration}" for change in CHANGES[:4] for duration in ("", " hasta el fin del turno")),
]
CONDITIONS = [
    "Si controlas 1 o más Cadáveres",
    "Si tu oponente controla 2 o más Entidades",
    "Si tienes 25 o menos de VIDA",
    "Si esta carta está Encarnada",
    "Si esta carta está Maldita",
    "Si esta carta está Infectada",
    "Si murió por agresión",
]
ANSWERS = ["agrede", "baja una carta", "activa un Milagro", "activa una habilidad"]
HEADERS = [
    *(f"IGN AL {event}:" for event in ("BAJAR", "COLOCARSE", "SEPULTARSE", "REVIVIR", "MORIR", "AGREDIR")),
    *(f"{origin}/ BÁSICO:" for origin in ("Entidad", "Entidad", "Cadáver", "Unida", "Mano", "Sepultura", "Intangible")),
    *(f"{origin}/ RESPUESTA:" for origin in ("Entidad", "Mano", "Unida")),
    *(f"{origin}/ PASIVO: [{when} del Turno]" for origin in ("Entidad", "Unida") for when in ("Inicio", "Fin")),
    "Entidad/ SEPULTAR:",
    "Unida/ SEPULTAR:",
    "Mano/ INMEDIATO:",
]


class Writer:
    def __init__(self, chance):
        self.chance = chance
        self.choices_left = 0

    def cards(self):
        chance = self.chance
        clase = chance.choice(NOUNS) + chance.choice(QUALIFIERS)
        if self.choices_left and chance.random() < 0.5:
            self.choices_left -= 1
            return f"1 {clase}"
        return f"cada {clase}" if chance.random() < 0.35 else chance.choice(FIXED)

    def sometimes(self, text, odds):
        return text if self.chance.random() < odds else ""

    def text(self, header):
        chance = self.chance
        self.choices_left = chance.choice([1, 1, 1, 2])
        answers = "RESPUESTA" in header and chance.random() < 0.6
        condition = (
            f"Cuando tu oponente {chance.choice(ANSWERS)}: "
            if answers
            else self.sometimes(f"{chance.choice(CONDITIONS)}: ", 0.15)
        )
        cost = chance.choice(["Paga 1 INCOLORO", "Paga 1 FE y paga 1 de VIDA", f"Sepulta {self.cards()}"])
        effects = [chance.choice(EFFECTS).format(self.cards(), self.cards()) for _ in range(chance.randint(1, 2))]
        body = self.sometimes("haz algo que no está escrito", 0.04) or " y ".join(effects)
        return f"{header} {condition}{self.sometimes(cost + '; ', 0.3)}{body}."

    def pasivo(self):
        chance = self.chance
        self.choices_left = 0
        when = self.sometimes(
            chance.choice(["[Fase de agresión] ", "[Núcleo 1] ", f"{chance.choice(CONDITIONS)}: "]), 0.4
        )
        return (
            f"{chance.choice(['Entidad', 'Unida', 'Cadáver'])}/ PASIVO: {when}{self.cards()} {chance.choice(CHANGES)}."
        )

    def abilities(self, kind):
        chance = self.chance
        lines = [self.text(chance.choice(HEADERS)) for _ in range(chance.randint(0, 2))]
        lines += [self.sometimes(self.pasivo(), 0.3), self.sometimes(chance.choice(["PENETRAR", "INFECCIÓN"]), 0.2)]
        if kind in ("milagro", "maldicion"):
            lines.append(self.text(self.sometimes("Intangible/ RESPUESTA:", 0.4)))
        return [line for line in lines if line]


def random_cards(chance):
    kinds = ["entidad"] * 13 + ["jefe", "estructura"] + ["herramienta", "intangible", "milagro", "maldicion"] * 3
    writer = Writer(chance)
    return [
        {
            "nombre": f"Carta {number}",
            "tipo": kind,
            "agresor": chance.choice([None, 2, 3, 5, 8]),
            "defensor": chance.randint(0, 3),
            "vitalidad": chance.randint(1, 5),
            "especie": chance.choice(["Ave", "Pez"]),
            "bandera": chance.choice(["Mar Azul", ""]),
            "genera": chance.choice(["2 fe", "1 fe, 1 alma", "2 incoloro"]),
            "costo": chance.choice(["1 fe", "1 incoloro", ""]) if kind != "entidad" else "",
            "habilidades": writer.abilities(kind),
        }
        for number, kind in enumerate(kinds)
    ]
