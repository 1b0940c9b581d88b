"""What is no bug fix: in a commit's message, in a file's name, and in a line."""

import re
from collections import Counter, defaultdict, deque
from functools import lru_cache

from pathspec import GitIgnoreSpec
lazy from pygments.lexers import TextLexer, get_lexer_for_filename
lazy from pygments.token import Comment, String, is_token_subtype
lazy from pygments.util import ClassNotFound

from annotation.corpus.formats.diffs import diff_lines, split_diff

MASS_RENAME = 10  # lines with the same substitution
_TOKEN = re.compile(r"\w+|\S")

_FIX = re.compile(
    r"\b((bug|hot)?fix(e[sd]|ing)?|bugs?|regression|crash(es)?|panic|leaks?|deadlock|race condition|revert)\b"
    r"|修复",
    re.IGNORECASE,
)
_OTHER_KIND = re.compile(
    r"\W*(build|chore|ci|docs?|feat|perf|refactor|release|style|tests?)\b", re.IGNORECASE
)
_HOUSEKEEPING = re.compile(
    r"\b(typos?|spelling|grammar|\w*lint\w*|gofmt|ruff|mypy|pyright|formatting|whitespace|indentation"
    r"|docs?|documentation|docstrings?|readme|comments?|tests?|testcases?|ci|conflicts?|review|bump"
    r"|coverage|pipeline|workflow|refactor\w*)\b",
    re.IGNORECASE,
)
# An import changes along with the line that is at fault. In Go's import blocks it is a bare string.
_IMPORT = re.compile(r"\s*(import\b|from \S+ import\b|#include\b|(using|use) [\w.:{}, *]+;)")
_GO_IMPORT = re.compile(r'\s*([\w.]+ )?"[\w./-]+"\s*')
_NOT_CODE = GitIgnoreSpec.from_lines(
    [
        *("test/", "tests/", "__tests__/", "testdata/", "testutil/", "spec/", "fixtures/", "__mocks__/"),
        *("test_*", "*_test.*", "*_tests.*", "*.test.*", "*.spec.*", "*_spec.*", "conftest.py", "*.snap"),
        *("*Test.*", "*Tests.*", "mock_*", "*_mock.*", "mocks/"),
        *("docs/", "doc/", "*.md", "*.mdx", "*.rst", "*.adoc", "CHANGELOG*", "LICENSE*"),
        # Manifests change with every upgrade, and "fix" there mostly means that the build was red.
        *("go.mod", "go.work", "package.json", "requirements*.txt", ".github/", ".gitlab-ci.yml"),
        *("*.lock", "*-lock.*", "go.sum", "go.work.sum", "vendor/", "node_modules/", "*.min.js", "*.pb.go"),
    ]
)


def says_fix(title: str) -> bool:
    title = title.replace("_", " ")
    return bool(_FIX.search(title)) and not _OTHER_KIND.match(title) and not _HOUSEKEEPING.search(title)


def is_code(path: str) -> bool:
    """A name that is not UTF-8 has lost a byte by now, and git would not know it again."""
    return not _NOT_CODE.match_file(path) and "\ufffd" not in path


def written_lines(diff: str) -> set[tuple[str, int]]:
    """The lines that a diff adds, except where it renames something everywhere."""
    by_substitution = defaultdict(list)
    for file, patch in split_diff(diff):
        replaced: deque[str] = deque()
        for line in diff_lines(patch):
            if line.kind == "removed":
                replaced.append(line.text)
            elif line.kind == "added":
                old, new = (
                    Counter(_TOKEN.findall(t)) for t in (replaced.popleft() if replaced else "", line.text)
                )
                swap = (frozenset(old - new), frozenset(new - old)) if old & new else None
                by_substitution[swap].append((file.path, line.new or 0))
            else:
                replaced.clear()
    kept = (lines for swap, lines in by_substitution.items() if not swap or len(lines) < MASS_RENAME)
    return {line for lines in kept for line in lines}


@lru_cache(maxsize=8)
def code_lines(path: str, text: str) -> list[str]:
    """Each line without comments, docstrings and white space outside strings. Imports are blank."""
    try:
        lexer = get_lexer_for_filename(path, stripnl=False)
    except ClassNotFound:
        lexer = TextLexer(stripnl=False)
    kept, text = [], text.replace("\r", "")  # Pygments ends a line at a bare one, and git does not
    for kind, token in lexer.get_tokens(text):
        is_comment = is_token_subtype(kind, Comment) and kind not in (Comment.Preproc, Comment.PreprocFile)
        if is_comment or kind is String.Doc:
            kept.append("\n" * token.count("\n"))
        else:
            kept.append(token if is_token_subtype(kind, String) else re.sub(r"[^\S\n]", "", token))
    lines = zip(text.split("\n"), "".join(kept).split("\n"), strict=False)
    return ["" if _is_import(path, line) else code for line, code in lines]


def _is_import(path: str, line: str) -> bool:
    if path.endswith(".go") and _GO_IMPORT.fullmatch(line):
        return not line.lstrip().startswith("return ")
    return bool(_IMPORT.match(line))
