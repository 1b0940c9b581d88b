import re
import time
from html import unescape

import pytest

from annotation.corpus.display.markdown import render_markdown


def visible(html):
    return unescape(re.sub(r"<[^>]*>", "", html)).strip()


@pytest.mark.parametrize(
    "text",
    [
        "Use List<String>, Box<B> or <std::string> here",
        "<script>alert(1)</script>",
        "<img src=x onerror=alert(1)> is not escaped",
        '<b onclick="steal()">bold</b>',
        '<span class="k" style="position:fixed" id="main">x</span>',
        '<a href="javascript:alert(1)">x</a>',
        "[x](javascript:alert(1)) and handlers[i](event)",
        "The <details> is never closed, and <br> is no paragraph",
        "Remove the <!-- TODO --> marker",
        "<style>",
        "[1]: https://example.com/spec",
    ],
)
def test_text_stays_text(text):
    html = render_markdown(text)
    assert visible(html) == text
    assert set(re.findall(r"<(\w+)", html)) == {"p"}


@pytest.mark.parametrize(
    ("text", "html"),
    [
        ("one\ntwo", "one<br>"),
        ("~~gone~~", "<s>gone</s>"),
        ("| a |\n|---|\n| b<br>c |", "<td>b<br>c</td>"),
        (
            "```Python\nreturn '<b>'\n```",
            '<span class="k">return</span> <span class="s1">\'&lt;b&gt;\'</span>',
        ),
        ('```"><x\n<i>\n```', '<pre class="highlight"><code>&lt;i&gt;</code></pre>'),
        ("```suggestion\nx = 1\n```", '<div class="suggestion"><p>Suggested change</p><pre><code>x = 1<'),
        (
            "Why\n<details>\n<summary>More</summary>\n\n*a*\n</details>",
            "</summary>\n<p><em>a</em></p>\n</details>",
        ),
        ("Press <kbd>P</kbd>", "<kbd>P</kbd>"),
        ("<!-- Describe\n\nyour change -->\nDone", "<p>Done</p>"),
    ],
)
def test_github_markdown_is_understood(text, html):
    rendered = render_markdown(text)
    assert html in rendered
    assert "Describe" not in rendered


@pytest.mark.parametrize(
    "link", ["[x](https://example.com)", '<a href="https://example.com" class="k">x</a>']
)
def test_links_tell_their_target_nothing(link):
    attributes = dict(re.findall(r'(\w+)="(.*?)"', render_markdown(link)))
    assert attributes == {"href": "https://example.com", "rel": "noopener noreferrer", "target": "_blank"}


def test_an_image_is_its_alt_text():
    assert render_markdown("![the <crash>](https://example.com/a.png)") == "<p>the &lt;crash&gt;</p>\n"


@pytest.mark.parametrize(
    "text",
    ["*<a " * 250_000, "![" * 30_000, "> " * 50 + "deep", "|a" * 250 + "\n" + "|-" * 250 + "\nx" * 250],
    ids=["long", "brackets", "deep", "table"],
)
def test_pathological_text_is_shown_whole_as_written(text):
    started = time.process_time()
    html = render_markdown(text)
    assert time.process_time() - started < 2
    assert html.startswith('<pre class="plain">')
    assert visible(html) == text.strip()
