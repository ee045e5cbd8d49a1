/** A match's API behind `fetch`, which answers a retry and refuses a stale position as the real one does. */

const answer = (status, body) => ({ status, ok: status < 300, json: async () => structuredClone(body) });

export class Server {
  /** The lines recorded, which are as many as the position. */
  lines = [];
  /** Each request that arrived: its `path`, `query`, `body` and `headers`. */
  requests = [];
  /** Lines that it refuses. */
  impossible = [];
  /** What the network does to each next request: "drop" it, "lose" its answer, or "hang" until it is aborted. */
  faults = [];
  isDown = false;
  isRevoked = false;
  isBusy = false;
  /** What else a scene says. */
  scene = { match: "m1", cards_version: 1, ends: [] };
  #answered = new Map();

  constructor() {
    globalThis.fetch = (url, options) => this.#fetch(new URL(url, "http://acta.test"), options);
  }

  to(path) {
    return this.requests.filter((request) => request.path === path);
  }

  async #fetch(url, { body, headers, signal }) {
    const fault = this.isDown ? "drop" : this.faults.shift();
    if (fault === "drop") throw new TypeError("Failed to fetch");
    const path = url.pathname.replace("/api/v1/matches/m1/", "");
    const request = { path, query: Object.fromEntries(url.searchParams), body: body && JSON.parse(body), headers };
    this.requests.push(request);
    if (fault === "hang")
      await new Promise((_, reject) => signal.addEventListener("abort", () => reject(signal.reason)));
    if (this.isRevoked) return answer(401, { error: { kind: "unauthorised", message: "No vale" } });
    if (this.isBusy) return answer(429, { error: { kind: "too_many", message: "Espera" } });
    const response = body ? this.#post(request) : this.#get(request);
    if (fault === "lose") throw new TypeError("Failed to fetch");
    return response;
  }

  #get({ path, query }) {
    const position = this.lines.length;
    const version = JSON.stringify([position, this.scene]);
    if (path === "scene")
      return query.since === version ? answer(204) : answer(200, { ...this.scene, position, version });
    const asaltos = this.scene.ends.map((_, at) => ({ asalto: at + 1, receipt: { signed: at + 1 } }));
    return answer(200, { cards: [{ nombre: "Monje" }], lists: {}, asaltos });
  }

  #post({ path, body: { client_id, after, line = path } }) {
    if (!this.#answered.has(client_id)) {
      const position = this.lines.length;
      if (after !== undefined && after !== position)
        return answer(409, { error: { kind: "stale", message: "Otro anotó", position } });
      if (this.impossible.includes(line)) return answer(422, { error: { kind: "impossible", message: "No puede" } });
      this.#answered.set(client_id, after === undefined ? position : this.lines.push(line));
    }
    return answer(200, { position: this.#answered.get(client_id) });
  }
}

export const move = (line) => ({ path: "moves", body: { line }, label: line });
export const CALL = { path: "calls", body: {}, label: "Juez", free: true };
