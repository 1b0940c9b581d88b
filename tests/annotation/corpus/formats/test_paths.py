import pytest

from annotation.corpus.formats.writing import to_row
from tests.annotation.corpus.formats.reading import read, refused


def rows(*paths):
    return [{"pr_id": "shop/7", "file_path": path, "original_comment": "x"} for path in paths]


def resolved(paths, changed, **options):
    return [c.file_path for c in read("c.json", rows(*paths), changed=changed, **options).comments]


@pytest.mark.parametrize("path", ["/ci/shop/src/Pay.py", "/src/Pay.py", "D:\\a\\SHOP\\SRC\\pay.py"])
def test_an_absolute_path_becomes_that_of_the_changed_file(path):
    assert resolved([path], ["src/Pay.py", "README.md"]) == ["src/Pay.py"]


def test_the_other_paths_of_a_report_show_where_its_checkout_lay():
    paths = ["/ci/src/a.py", "/ci/docs/README.md", "/ci/lib/README.md", "/usr/lib/README.md"]
    changed = ["src/a.py", "README.md", "docs/README.md"]
    assert resolved(paths, changed) == ["src/a.py", "docs/README.md", "lib/README.md", "/usr/lib/README.md"]


def test_ambiguity_is_an_error_that_root_cures():
    changed = ["README.md", "docs/README.md"]
    (problem,) = refused("c.json", rows("/ci/docs/README.md"), changed=changed)
    assert (problem.row, problem.field, "--root" in problem.message) == (1, "file_path", True)
    assert resolved(["/ci/docs/README.md"], changed, root="/ci") == ["docs/README.md"]


def test_a_path_that_matches_nothing_stays_and_is_counted():
    dataset = read("c.json", rows("/ci/xsrc/a.py"), changed=["src/a.py"])
    assert dataset.comments[0].file_path == "/ci/xsrc/a.py"
    assert "match no file of their PR: 1" in dataset.notes[0]


def test_only_a_models_short_paths_are_lengthened():
    changed = ["src/a.py", "src/b.py", "lib/b.py"]
    dataset = read("m.txt", "a.py:1: x\nb/lib/b.py:1: y", changed=changed)
    assert [comment.file_path for comment in dataset.comments] == ["src/a.py", "lib/b.py"]
    assert "ambiguous" in refused("m.txt", "b.py:1: x", changed=changed)[0].message
    assert resolved(["a.py"], changed) == ["a.py"]


@pytest.mark.parametrize("options", [{"changed": ["src/a.py"]}, {"root": "/ci"}], ids=["diff", "root"])
def test_a_moved_comment_is_exported_under_the_identity_that_it_was_read_with(options):
    first = read("c.json", rows("/ci/src/a.py", "src/a.py"), **options).comments
    again = read("c.json", [to_row(comment) for comment in first]).comments
    assert [(c.file_path, c.key) for c in again] == [("src/a.py", c.key) for c in first]
    assert first[1].local_id is None
