"""A host's own templates, in the home's `templates` folder."""

import os
import re
from contextlib import closing
from pathlib import Path

import pytest

from scribe.cli.home import Home
from scribe.desk.display.templates import SHIPPED, faults
from scribe.desk.site import Site
from tests.look.reading import Document

PAGE = (Path(__file__).parents[2] / "docs" / "mail.md").read_text("utf-8")


@pytest.fixture
def templates(tmp_path):
    """The folder that a real home gives its desk."""
    (tmp_path / "scribe.toml").write_text('address = "scribe@example.org"')
    (tmp_path / "templates").mkdir()
    with closing(Home(tmp_path)) as home:
        return home.desk.settings.templates


def put(templates, name, source):
    (templates / name).parent.mkdir(exist_ok=True)
    (templates / name).write_text(source)


def test_the_example_in_the_docs_changes_both_parts_of_a_mail(nomic, templates):
    name, source = re.search(r"`templates/(\S+)`:\n\n```jinja\n(.*?)```", PAGE, re.DOTALL).groups()
    put(templates, name, source)
    mail = nomic(templates=templates).send("Sam", "scribe announce <Lunch>").to("Bob")
    for text in (mail.text, Document(mail.html).text):
        assert "Hear ye, Bob" in text
        assert "<Lunch>" in text
    assert "State of play" in dict(Document(mail.html).links)


def test_a_games_template_a_page_and_the_colours_can_be_replaced(nomic, templates, tmp_path):
    put(templates, "nomic/status.j2", '{{ ui.p("All is well in " ~ game) }}')
    put(templates, "kit/dark.css", "body { background: navy }")
    table = nomic(templates=templates)
    Site(table.desk, tmp_path / "site").publish()
    for html in (table.mail("Bob")[0].html, (tmp_path / "site/zero/index.html").read_text()):
        assert "All is well in zero" in html
        assert "navy" in html


def test_a_new_template_is_used_without_a_restart(nomic, templates):
    put(templates, "desk/footer.j2", "Yours truly")
    table = nomic(templates=templates)
    put(templates, "desk/help.j2", "Ask Sam.")
    assert "Ask Sam." in table.send("Ann", "help").to("Ann").text


@pytest.mark.parametrize("source", ["{% if %}", "{{ nobody.knows }}", "{{ 1 / 0 }}"])
def test_a_broken_template_is_logged_and_costs_nobody_a_move(nomic, templates, source, caplog):
    put(templates, "desk/receipt.j2", source)
    table = nomic(templates=templates)
    assert "How I read your message" in table.send("Ann", "pass").to("Ann").text
    assert table.state["to_play"] == "Bob"
    assert "A template of the host's failed" in caplog.text


def test_a_slip_in_syntax_is_found_with_its_line(templates):
    put(templates, "desk/receipt.j2", "Dear reader,\n{% if %}")
    (fault,) = faults(templates)
    assert fault.startswith("desk/receipt.j2, line 2")


def test_both_kits_have_the_macros_that_the_docs_list():
    listed = set(re.findall(r"`ui\.(\w+)\(", PAGE))
    for kit, own in (("text", {"choices"}), ("html", {"prose", "box", "button"})):
        macros = re.findall(r"{% macro (\w+)", (SHIPPED / "kit" / f"{kit}.j2").read_text("utf-8"))
        assert set(macros) - own == listed


def test_a_host_s_macro_is_given_a_list_and_is_run_for_each_mail(nomic, templates):
    own = '{% macro lines(texts) %}{{ (texts + ["Club"]) | last }} {% include "motto.j2" %}'
    kit = re.sub(r"{% macro lines\(.*(?={% endmacro)", own, (SHIPPED / "kit/text.j2").read_text())
    put(templates, "kit/text.j2", kit)
    put(templates, "motto.j2", "Onward")
    table = nomic(templates=templates)
    assert "Club Onward" in table.send("Ann", "status").to("Ann").text
    put(templates, "motto.j2", "Upward")
    os.utime(templates / "motto.j2", (0, 0))
    assert "Club Upward" in table.send("Ann", "status").to("Ann").text
