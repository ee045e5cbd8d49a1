"""A correction's changes, as a program sends them."""


def replace(entry, line):
    return {"entry": entry, "action": "replace", "line": line}


def insert(entry, line):
    return {"entry": entry, "action": "insert_before", "line": line}


def remove(entry):
    return {"entry": entry, "action": "remove"}


def preview(program, *changes, **more):
    return program.post(
        "corrections/preview", after=program.get("moves").json["position"], changes=changes, **more
    ).json
