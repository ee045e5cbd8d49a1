"""The docs against the product."""

import re

import click
import pytest

import engine
import recorder
import schemas
from docs.generate import pages
from recorder.replaying.driver import replay_record
from replay_ui.cli import main
from schemas.notation.reader import parse_acta
from tests.support.paths import CONFORMANCE, ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
COMMANDS_PAGE = (ROOT / "docs" / "commands.md").read_text("utf-8")


def examples(language):
    return [
        code for page in PAGES for code in re.findall(rf"```{language}\n(.*?)```", page.read_text("utf-8"), re.DOTALL)
    ]


def commands(group=main, path="acta"):
    for name in group.list_commands(None):
        command = group.get_command(None, name)
        yield from (
            commands(command, f"{path} {name}") if isinstance(command, click.Group) else [(f"{path} {name}", command)]
        )


def test_generated_pages_are_up_to_date():
    for path, page in pages().items():
        assert path.read_text("utf-8") == page, "run `python -m docs.generate`"


def test_every_command_and_option_is_documented():
    for name, command in commands():
        row = next(line for line in COMMANDS_PAGE.splitlines() if line.startswith((f"| `{name} ", f"| `{name}`")))
        options = {each.opts[0] for each in command.params if isinstance(each, click.Option)} - {"--db", "--lang"}
        assert {each for each in options if each not in row} == set(), name


@pytest.mark.parametrize("package", [engine, schemas, recorder], ids=lambda package: package.__name__)
def test_every_public_name_is_documented(package):
    assert [name for name in package.__all__ if f"`{package.__name__}.{name}" not in COMMANDS_PAGE] == []


@pytest.mark.parametrize("code", examples("python"), ids=lambda code: code[:20])
def test_python_examples_hold(code, monkeypatch, site, server):
    monkeypatch.setenv("ACTA_URL", server)
    monkeypatch.setenv("ACTA_TOKEN", site.program().token)
    monkeypatch.chdir(ROOT)
    assert "assert " in code
    exec(code, {})


@pytest.mark.parametrize("text", examples("acta"))
def test_example_records_play_with_a_finding_for_each_mark(text):
    assert len(replay_record(parse_acta(text, CONFORMANCE)).findings) == text.count("\n!")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for file, _, anchor in (link.partition("#") for link in re.findall(r"\]\(([^)]+)\)", page.read_text("utf-8"))):
        target = page.parent / file if file else page
        assert target.exists(), file
        if anchor:
            headings = re.findall(r"^#+ (.+)", target.read_text("utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings]
