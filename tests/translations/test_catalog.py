"""No text reaches a Chinese reader in English. `make translations` updates the catalog."""

import re

import pytest

from annotation.language import speaking, tr
from tests.translations import catalog, sources


@pytest.fixture(scope="module")
def current():
    return catalog.updated(catalog.read())


def test_every_message_is_translated(current):
    assert catalog.untranslated(current) == []


def test_the_catalog_and_its_compiled_form_are_up_to_date(current):
    assert catalog.as_po(current) == catalog.PO.read_bytes(), "run: make translations"
    assert catalog.as_mo(current) == catalog.MO.read_bytes(), "run: make translations"


def test_a_translation_keeps_the_placeholders_and_markup_of_its_message(current):
    def fixed(text):
        return set(
            re.findall(r"%\(\w+\)[sd]|%%|\{[^{}]*\}|</?(?:a|b|code|em|kbd|span|strong)\b[^<>]*>", text)
        )

    def last(text):
        return text if isinstance(text, str) else text[-1]

    changed = [m.id for m in current if m.id and m.string and fixed(last(m.id)) != fixed(last(m.string))]
    assert changed == []


def test_templates_have_no_unmarked_text():
    found = {path.name: sources.unmarked(path) for path in sources.files() if path.suffix == ".html"}
    assert len(found) > 50
    assert {name: texts for name, texts in found.items() if texts} == {}


def test_unmarked_text_is_found(tmp_path):
    (page := tmp_path / "page.html").write_text(
        '<p title="A tip">{{ tr("Marked") }} Left <code>as is</code></p>'
    )
    assert sources.unmarked(page) == ["A tip", "Left"]


def test_the_fields_own_terms_are_used():
    terms = {"Defect hit": "确定缺陷命中", "Hint": "启发式线索", "Style": "风格改进", "Duplicate": "信息冗余"}
    terms |= {
        "False": "误导性误报",
        "Labelling": "初标注",
        "Arbitration": "合议仲裁",
        "Spot check": "黄金集抽检",
    }
    with speaking("zh-hans"):
        assert {english: tr(english) for english in terms} == terms
    assert [tr(english) for english in terms] == list(terms)
