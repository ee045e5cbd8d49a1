import pytest

from recorder.store.database import Store
from tests.support.eventful import SECRET
from tests.support.forging import rechained
from tests.support.site import Site, said_in


@pytest.fixture
def elsewhere(tmp_path):
    with Store(tmp_path / "other.db") as store:
        yield Site(store, apart=True)


def all_that_is_shown(site, match):
    program = site.program(match)
    tournament = site.program().get(f"matches/{match.id}").json["tournament"]
    penalties = site.program().get(f"tournaments/{tournament}/penalties").json["penalties"]
    return [
        said_in(site.visitor("Olga").get(f"/matches/{match.id}").text),
        *(program.get(path).json for path in ("state", "moves", "disputes")),
        [each | dict.fromkeys(("player", "given_at", "lifted_at")) for each in penalties],
        len(site.program().get("matches", player="beto", card="ñandú", mesa="4").json["matches"]),
    ]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_log_moves_a_match_whole(acta, site, match, elsewhere, tmp_path, encoding):
    text, there = acta("export", match.id, "--format", "log").stdout, ("--db", elsewhere.store.location)
    (tmp_path / "copia.txt").write_text(text, encoding, newline="\r\n")
    assert acta("import", "--json", *there, *[tmp_path / "copia.txt"] * 2).json == [{"match": match.id}] * 2
    assert acta("export", match.id, "--format", "log", *there).stdout == text
    assert all_that_is_shown(elsewhere, match) == all_that_is_shown(site, match)
    elsewhere.program(match, "table").play("B termina")
    assert acta("verify", *there).exit_code == 0


def test_a_longer_log_continues_a_match_and_one_that_parts_ways_is_refused(
    acta, site, match, entries, log_file, elsewhere
):
    there = ("--db", elsewhere.store.location)
    assert acta("import", *there, log_file(rechained(entries[:5]))).exit_code == 0
    assert acta("import", *there, log_file(entries)).exit_code == 0
    assert all_that_is_shown(elsewhere, match) == all_that_is_shown(site, match)
    result = acta("import", *there, log_file(rechained([*entries[:3], entries[3] | {"author": "x"}])))
    assert (result.exit_code, "otherwise from entry 3" in result.stderr) == (2, True)


def stored_bytes(database):
    return b"".join(path.read_bytes() for path in database.parent.glob(f"{database.name}*"))


def test_an_erased_name_is_gone_and_the_chain_and_its_receipts_hold(
    acta, site, match, entries, log_file, database, tmp_path
):
    (tmp_path / "recibo.json").write_text(site.program(match).get("receipts").text.partition('"latest":')[2])
    assert acta("erase", "player", "BETO").stdout == "The name was erased.\n"
    assert acta("import", log_file(entries)).exit_code == 0
    assert [name for name in (b"Beto", b"beto", b"player:bet") if name in stored_bytes(database)] == []
    assert acta("verify", "--receipt", tmp_path / "recibo.json").exit_code == 0
    assert [len(site.program().get("matches", player=each).json["matches"]) for each in ("b", "ana")] == [0, 1]
    assert "Ana contra B" in site.visitor().get(site.link(match, "spectator"), query_string={"lang": "es"}).text
    assert SECRET in acta("erase", "player", "Ana", "--tournament", "copa").stdout


def test_a_running_server_forgets_an_erased_name_too(acta, table):
    assert all("Beto" in table.get(path).text for path in ("scene", "story"))
    acta("erase", "player", "Beto")
    assert not any("Beto" in table.get(path).text for path in ("scene", "story"))


def test_an_erased_note_is_gone_with_its_copies(acta, site, match, entries, database, log_file):
    dispute, ruling, _ = (each["seq"] for each in entries if each["kind"] in ("dispute", "ruling"))
    assert SECRET in acta("erase", "note", match.id).stdout and SECRET.encode() in stored_bytes(database)
    assert [acta("erase", "note", match.id, seq).exit_code for seq in (dispute, ruling, dispute)] == [0, 0, 2]
    assert [text for text in (SECRET, "Se sigue.") if text.encode() in stored_bytes(database)] == []
    (database.parent / "log").write_text(acta("export", match.id, "--format", "log").stdout)
    assert acta("verify", match.id, database.parent / "log").exit_code == 0
    assert site.visitor("Olga").get(f"/matches/{match.id}/disputes/{dispute}").status_code == 200


def test_an_unknown_name_erases_nobody(acta, match):
    result = acta("erase", "player", "Bero")
    assert (result.exit_code, "Did you mean “Beto”?" in result.stderr) == (2, True)
