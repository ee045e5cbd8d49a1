LISTS = ("Mazo A: norte.txt", "Mazo B: sur.txt")


class Seats:
    """A seeded match with a program in each seat. With the seed "a", A wins the coin."""

    def __init__(self, site, write_acta, *lines, seed="a"):
        headers = ("A: Ana", "B: Beto", *LISTS, f"Semilla: {seed}", "En línea: sí")
        self.match = site.add_match(write_acta(*headers, *lines))
        self.A, self.B = (site.program(self.match, view) for view in "AB")
        self.judge = site.program(self.match)

    def play(self, *lines):
        """Each from the seat whose line it is."""
        for line in lines:
            (self.B if line.startswith("B ") else self.A).play(line)
