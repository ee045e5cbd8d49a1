from tests.support.paths import CARTAS, CONFORMANCE

NORTE, SUR = ((CONFORMANCE / name).read_text("utf-8") for name in ("norte.txt", "sur.txt"))
CARDS = CARTAS.read_text("utf-8")


class Organiser:
    """One tournament, through the API."""

    def __init__(self, site, name="Copa"):
        self.site, self.api = site, site.program()
        self.id = self.api.post("tournaments", name=name).json["id"]

    def send(self, method, path, **body):
        path = path if path.startswith("matches/") else f"tournaments/{self.id}/{path}".rstrip("/")
        sent = {"query_string" if method == "GET" else "json": body}
        return self.api.client.open(f"/api/v1/{path}", method=method, **sent).get_json(silent=True)

    def cards(self, text=CARDS, **more):
        return self.send("PUT", "cards", file={"name": "cartas.csv", "text": text}, **more)

    def enrol(self, *names):
        return self.send("POST", "players", file={"text": "\n".join(names)})

    def lists(self, text, **more):
        return self.send("POST", "lists", files=[{"text": text}], **more)["lists"]

    def pair(self, *lines, ronda="1", **more):
        return self.send("POST", "pairings", ronda=ronda, file={"text": "\n".join(lines)}, **more)

    @property
    def players(self):
        return {each["name"]: each for each in self.send("GET", "players")["players"]}

    @property
    def tables(self):
        return {each["mesa"]: each for each in self.send("GET", "round")["tables"]}

    @property
    def seating(self):
        return {mesa: list(each["names"].values()) for mesa, each in self.tables.items()}

    def record(self, mesa):
        return self.api.get(f"matches/{self.tables[mesa]['id']}/export").text
