"""One request to a server in another process."""

import json
from contextlib import closing
from http.client import HTTPConnection


def ask(server, path, body=None, headers=()):
    """A POST if it has a body. The response has `text` and, if it is JSON, `json`."""
    sent = dict(headers)
    if isinstance(body, dict):
        body, sent = json.dumps(body), sent | {"Content-Type": "application/json"}
    with closing(HTTPConnection("127.0.0.1", server.port, timeout=30)) as connection:
        connection.request("GET" if body is None else "POST", path, body, {"Accept-Language": "en"} | sent)
        response = connection.getresponse()
        response.text = response.read().decode()
    if response.text and "json" in response.headers["Content-Type"]:
        response.json = json.loads(response.text)
    return response


def send_next(server, table):
    response = ask(server, f"{table.route}/moves", table.next_move(), table.headers)
    if response.status == 200:
        table.acknowledge(**response.json)
    return response
