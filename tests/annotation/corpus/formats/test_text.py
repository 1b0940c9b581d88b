import time

import pytest

from tests.annotation.corpus.formats.reading import places, read, refused


def answer(text, **options):
    return read("model.txt", text, pr="shop/7", **options)


def texts(text):
    return [comment.original_comment for comment in answer(text).comments]


@pytest.mark.parametrize(
    ("line", "path", "lines"),
    [
        ("src/a.py:12:It leaks", "src/a.py", (12, 12)),
        ("src/a.py: 12-15 : It leaks", "src/a.py", (12, 15)),
        ("- `src/a.py:12\u201315`: It leaks", "src/a.py", (12, 15)),
        ("3. **src/a.py:L12-L15** - It leaks", "src/a.py", (12, 15)),
        ("* **src/a.py:12:** It leaks", "src/a.py", (12, 12)),
        ("`src/a.py:12: It leaks`", "src/a.py", (12, 12)),
        ("`src/a.py`:12: It leaks", "src/a.py", (12, 12)),
        ("1、订单/重试.py：12～15：It leaks", "订单/重试.py", (12, 15)),
        ("src/a.py：第12行：It leaks", "src/a.py", (12, 12)),
        ("src/a.py:12:5: It leaks", "src/a.py", (12, 12)),
        ("src/a.py:12,14: It leaks", "src/a.py", (12, 14)),
        ("src/a.py#L12: It leaks", "src/a.py", (12, 12)),
        ("src/a.py, line 12: It leaks", "src/a.py", (12, 12)),
        ("src/a.py (lines 12-15): It leaks", "src/a.py", (12, 15)),
        ("src\\Cart.cs(12,5): It leaks", "src/Cart.cs", (12, 12)),
        ("C:\\My Code\\a.cs:12: It leaks", "C:/My Code/a.cs", (12, 12)),
        ("docs/user guide.md:12: It leaks", "docs/user guide.md", (12, 12)),
        ("app/[id]/(shop)/page.tsx:12: It leaks", "app/[id]/(shop)/page.tsx", (12, 12)),
        ("gradlew:12: It leaks", "gradlew", (12, 12)),
        ("\x1b[1msrc/a.py\x1b[0m:12: It leaks", "src/a.py", (12, 12)),
        (".env:12: It leaks", ".env", (12, 12)),
        ("src/a.py: It leaks", "src/a.py", None),
        ("src/a.py:N/A: It leaks", "src/a.py", None),
        ("### src/a.py:12\n\nIt leaks", "src/a.py", (12, 12)),
    ],
)
def test_a_finding_is_read_however_it_is_dressed(line, path, lines):
    dataset = answer(line)
    assert places(dataset) == [(path, lines)]
    assert dataset.comments[0].original_comment == "It leaks"


def test_a_finding_keeps_its_further_lines_and_its_code():
    code = "```python\nb.py:9: not a finding\n```"
    text = f"a.py:1: It leaks\nwhen it retries.\n{code}\n\n- b.py:2: It races\n\n  c.py:3 does too"
    assert texts(text) == [f"It leaks\nwhen it retries.\n{code}", "It races\n\nc.py:3 does too"]


def test_fences_around_the_findings_and_thinking_before_them_are_no_findings():
    text = "<think>\nz.py:1: a draft\n</think>\n```text\r\na.py:1: x\r```\n```\nb.py:2: y\n```"
    assert texts(text) == ["x", "y"]


def test_each_line_that_is_not_read_is_reported_with_its_row():
    dataset = answer("Total: 3 findings\na.py:1: x\nb.py:twelve: y\n\nAt 12:30:45 it failed\nc.py:4:")
    assert places(dataset) == [("a.py", (1, 1))]
    assert [note.split(":")[0] for note in dataset.notes] == [f"model.txt, row {n}" for n in (1, 3, 5, 6)]


@pytest.mark.parametrize(
    "text", ["", "No issues found.", "**LGTM**", "未发现问题。", "```\nNO FINDINGS\n```"]
)
def test_saying_that_nothing_was_found_is_a_silent_run(text):
    dataset = answer(text)
    assert not dataset.comments
    assert [(run.reviewer, run.pr_ids) for run in dataset.runs] == [("model", ("shop/7",))]


@pytest.mark.parametrize("text", ["The retry loop leaks.", "No issues found, except that the loop leaks."])
def test_prose_alone_is_not_taken_for_silence(text):
    (problem,) = refused("model.txt", text, pr="shop/7")
    assert "path:line:description" in problem.message


def test_long_and_repetitive_lines_are_read_quickly():
    lines = ["a/" * 50_000, "a." * 50_000, "- " * 50_000 + "x", "a.py:" + "1," * 50_000, "`a " * 50_000]
    started = time.process_time()
    assert texts("\n\n".join([*lines, "a.py:1: x"]))[-1] == "x"
    assert time.process_time() - started < 2
