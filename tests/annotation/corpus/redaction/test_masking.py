"""Secrets are put together at run time, so that no scanner takes this file for a leak."""

import base64
import random
import time

import pytest

from annotation.corpus.formats.diffs import diff_lines, split_diff
from annotation.corpus.records import Comment, PullRequest
from annotation.corpus.redaction.masking.masker import Masker
from annotation.corpus.redaction.masking.placeholders import PLACEHOLDER
from annotation.corpus.redaction.masking.rules import checked

KEY = b"k" * 32
NOISE = "aB3dE6gH9" * 4
WEAK = "tr0ub" + "4dor&3"
JWT = ".".join(["ey" + "J" + NOISE, "ey" + "J" + NOISE, NOISE])
BODY = [base64.b64encode(random.Random(n).randbytes(48 if n < 3 else 7)).decode() for n in range(4)]
BEGIN, END = (f"-----{word} RSA PRIVATE" + " KEY-----" for word in ("BEGIN", "END"))


def masker(*rules):
    return Masker(KEY, rules=[checked(*rule) for rule in rules])


def shape(text):
    return PLACEHOLDER.sub("█", text)


def added(*lines, path="a.py"):
    return f"--- a/{path}\n+++ b/{path}\n@@ -0,0 +1,{len(lines)} @@\n" + "".join(f"+{x}\n" for x in lines)


def pull(text="", code="", names=(), known=None):
    pr = PullRequest(pr_id="p", diff=added(code), participants=names)
    records = [pr, Comment(pr_id="p", reviewer="r", original_comment=text)]
    pr, comment = masker().pull(records, set() if known is None else known)
    return comment.original_comment, diff_lines(pr.diff)[1].text


@pytest.mark.parametrize(
    ("frame", "value"),
    [
        ("id = █", "AK" + "IA" + "A1B2C3D4" * 2),
        ("令牌█泄露", "gh" + "p_" + NOISE),
        ("use(█)", "sk" + "-proj-" + NOISE),
        ("[Fix](https://bot.example/open?data=█&x=1)", JWT),
        ("![](https://cdn.example/a.png?X-Amz-Signature=█)", NOISE),
        ("postgres://app:█@db.example.com/shop", WEAK),
        ('DB_PASSWORD = "█"', WEAK),
        ('password: str = "█"', "changeme"),
        ('{\\"client_secret\\": \\"█\\"}', WEAK),
        ("if password == '█':", "letmein"),
        ("export API_TOKEN=█", NOISE),
        ("  password: █", WEAK),
        ("Authorization: Bearer █", NOISE),
        ("Signed-off-by: A <█>.", "a.b+c@mail.example.org"),
        ("请联系█处理", "li@example.cn"),
        ("f'█'", "o'neil@example.com"),
    ],
)
def test_only_the_value_is_masked(frame, value):
    text, code = pull(*[frame.replace("█", value)] * 2)
    assert shape(text) == shape(code) == frame
    assert text == code


@pytest.mark.parametrize(
    "line",
    [
        "@pytest.fixture",
        "ssh -i id.pem deploy@build.example.com",
        "git clone git@github.com:org/repo.git",
        "scp a root@host.example.com:/srv",
        "https://user@host.example.com/path and user@host",
        "npm i lodash@4.17.21 @types/node@20.1.0-rc.de",
        "uses: actions/checkout@v4",
        "logo@2x.png and x@w.weight and this@Outer.id",
        "sha = '9fceb02d0ae598e95dc970b74767f19372d61af8'",
        "id = '123e4567-e89b-12d3-a456-426614174000'",
        "password = get_password()",
        "password = os.environ['DB_PASSWORD']",
        'connect(password=password2, token="${TOKEN}")',
        'PASSWORD = "password"; ACCESS_TOKEN = "access_token"; clientSecret: "clientSecret"',
        '"password": "Enter your password", "pwd": "请输入密码"',
        'token = "identifier"',
        "secret: Uint8Array",
        "postgres://app:${PASSWORD}@db/shop",
        f'if pem.startswith("{BEGIN}"): parsePrivateKeyMaterial(pem)',
    ],
)
def test_other_code_stays(line):
    assert pull(line, line) == (line, line)


@pytest.mark.parametrize("lines", [[BEGIN, *BODY, END], [BEGIN, *BODY[:2]], [*BODY[1:], END]])
def test_a_private_key_is_masked_line_by_line_even_where_the_hunk_cuts_it(lines):
    masked = masker().record(PullRequest(pr_id="p", diff=added(*lines))).diff
    assert shape(masked).replace("++█", "+█") == added(*("█" if x in BODY else x for x in lines))


def test_a_private_key_in_one_literal():
    assert shape(masker().value("\\n".join([BEGIN, *BODY, END]))) == "\\n".join([BEGIN, *"████", END])


def test_a_finding_quotes_the_placeholder_that_the_diff_has_even_when_it_comes_later():
    known = set()
    _, code = pull(code=f'password = "{WEAK}"', known=known)
    [later] = masker().pull([Comment(pr_id="p", reviewer="r", original_comment=f"`{WEAK}` leaks")], known)
    assert later.original_comment == f"`{PLACEHOLDER.search(code)[0]}` leaks"


def test_placeholders_differ_by_value_and_by_key():
    one, same, other = masker().value("a@example.com A@Example.com b@example.com").split()
    assert one == same != other
    assert Masker(b"another").value("a@example.com") != one


@pytest.mark.parametrize(
    ("name", "line", "as_prose", "as_code"),
    [
        ("will", "@will this will fail", "@█ this will fail", None),
        ("test", "def test(): return `test`", None, None),
        ("main", "# TODO(main): call main", "# TODO(█): call main", "# TODO(█): call main"),
        ("quill", "quill = Quill", "█ = █", None),
        ("quill", "x = 'quill' # ask quill", "x = '█' # ask █", "x = '█' # ask █"),
        ("dev-77", "dev-77, not dev-778", "█, not dev-778", "█, not dev-778"),
        ("张三丰", "请张三丰看", "请█看", None),
    ],
)
def test_a_name_is_masked_where_it_means_the_person(name, line, as_prose, as_code):
    assert tuple(map(shape, pull(line, line, (name,)))) == (as_prose or line, as_code or line)


@pytest.mark.parametrize(
    ("rule", "text", "masked"),
    [
        (
            ("domain", "*.corp.example"),
            "https://db.Corp.example/x mycorp.example",
            "https://█/x mycorp.example",
        ),
        (("package", "com.acme"), "import com.acme.Pay; com/acme/A com.acmes", "import █.Pay; █/A com.acmes"),
        (("directory", "vault/"), "vault/a.yml, the vault", "█/a.yml, the vault"),
        (("term", "blue fox"), "newBlueFoxId BLUE_FOX blue foxtrot", "new█Id █ blue foxtrot"),
        (("term", "天穹"), "在天穹项目里", "在█项目里"),
        (("term", "email"), "a@example.com email", "█ █"),
        (("pattern", r"客户\d+"), "见客户42。", "见█。"),
    ],
)
def test_rules(rule, text, masked):
    assert shape(masker(rule).value(text)) == masked


@pytest.mark.parametrize("pattern", ["(a", r"(a)\1", "a*", "(?:a|b){999}c{999}"])
def test_a_bad_pattern_is_refused(pattern):
    with pytest.raises(ValueError, match=r"RE2|empty|slow"):
        checked("pattern", pattern)


@pytest.mark.parametrize(
    "unit", ["a", "a.", 'password="', "a@a.", "x:", "A_", "://a:", "eyJ", BEGIN, "token= "]
)
def test_no_text_or_pattern_takes_long(unit):
    start = time.process_time()
    masker(("pattern", "(a+)+$"), ("pattern", "a*b|aa")).value("token " + unit * (40_000 // len(unit)) + "!")
    assert time.process_time() - start < 2


def test_a_path_that_git_quoted_is_masked_like_a_comments():
    octal = "".join(f"\\{byte:03o}" for byte in "天穹".encode())
    diff = (
        f'diff --git "a/{octal}/x" "b/{octal}/x"\n--- "a/{octal}/x"\n+++ "b/{octal}/x"\n@@ -1 +1 @@\n-a\n+b\n'
    )
    mask = masker(("term", "天穹"))
    [(file, _)] = split_diff(mask.record(PullRequest(pr_id="p", diff=diff)).diff)
    assert file.path == mask.path("天穹/x") != "天穹/x"


def test_any_diff_keeps_its_structure_and_masking_twice_changes_nothing():
    rng = random.Random(0)
    pieces = [
        *' -+@/."=:\r',
        "acme",
        "Acme",
        "diff",
        "12",
        "a@b.com",
        "password",
        WEAK,
        JWT,
        BEGIN,
        BODY[0],
        "天",
    ]
    rules = [
        ("term", "acme"),
        ("term", "diff"),
        ("domain", "b.com"),
        ("pattern", r"[-+@]\d+"),
        ("pattern", "^-a"),
    ]
    for _ in range(300):
        mask = masker(*rng.sample(rules, rng.randrange(4)))
        lines = ["".join(rng.choices(pieces, k=rng.randrange(9))) for _ in range(4)]
        diff = "diff --git a/acme/diff.py b/acme/diff.py\n" + added(*lines, path="acme/diff.py")
        [once] = mask.pull([PullRequest(pr_id="p", diff=diff, title=lines[0])], known := set())
        [(old, _)], [(new, _)] = split_diff(diff), split_diff(once.diff)
        assert (new.path, new.hunks) == (mask.path(old.path), old.hunks)
        assert [row[:3] for row in diff_lines(once.diff)] == [row[:3] for row in diff_lines(diff)]
        assert mask.pull([once], known) == [once]
        assert mask.marks.stands_for(once.diff, diff)
        assert not mask.marks.stands_for(once.diff, diff.replace("acme", "other"))
