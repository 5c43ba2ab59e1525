"""A kit's block is made once for the same words, unless it depends on its reader."""

import pytest
from jinja2 import Environment
from markupsafe import Markup

from scribe.desk.display import blocks

KIT = """
{% macro plain(text) %}{{ made() }}<p>{{ text }}</p>{% endmacro %}
{% macro personal(text) %}{{ text }}, {{ reader() }}{% endmacro %}
{% macro around(text) %}[{{ personal(text) }}]{% endmacro %}
"""


@pytest.fixture
def made():
    return []


@pytest.fixture
def kit(made):
    asked = []
    helpers = {
        "made": lambda: made.append(1) or "",
        "reader": lambda: asked.append(1) or f"reader {len(asked)}",
    }
    module = Environment(autoescape=True).from_string(KIT).make_module(helpers)
    return blocks.remembering(module, lambda: len(asked))


def test_the_same_words_are_made_into_a_block_once(kit, made):
    assert [kit.plain(text) for text in "aba"] == ["<p>a</p>", "<p>b</p>", "<p>a</p>"]
    assert len(made) == 2


def test_a_block_that_asks_about_its_reader_is_given_to_nobody_else(kit):
    assert [kit.around("Hello") for _ in range(2)] == ["[Hello, reader 1]", "[Hello, reader 2]"]


def test_a_player_s_text_is_escaped_though_the_same_markup_was_not(kit):
    assert kit.plain(Markup("<b>")) == "<p><b></p>"
    assert kit.plain("<b>") == "<p>&lt;b&gt;</p>"
    assert kit.plain(Markup("<b>")) == "<p><b></p>"
