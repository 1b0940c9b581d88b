"""The trimmings that review bots put around a finding. These functions see prose only, never code."""

import re

_EMOJI = "[\u2139\u203c\u2190-\u2bff\ufe0f\u200d\U0001f000-\U0001faff]"
_SEVERITY = r"(?:blocker|critical|high|major|medium|minor|low|trivial|info|P[0-4])"
_VENDOR = (
    r"https?://(?:[\w-]{1,60}\.){0,3}(?:cursor\.(?:com|sh)|coderabbit\.ai|greptile\.com|qodo\.ai|sourcery\.ai"
    r"|graphite\.(?:dev|com)|ellipsis\.dev|augmentcode\.com|devin\.ai|cubic\.dev|baz\.co|propelcode\.ai"
    r"|claude\.ai|claude\.com/claude-code|chatgpt\.com/codex)\b"
)

_DETAILS = re.compile(r"<details(?: open)?>\s*+(?:<summary>(.{0,200}?)</summary>)?|</details>", re.DOTALL)
_ASIDE = re.compile(
    r"prompts? (?:for|to fix with) (?:all )?(?:review comments with )?AI|agent prompt|with AI agents"
    r"|about \w+ in github|[🧰🧩🧠📚] ?(?:tools|analysis chain|learnings?|additional context)",
    re.IGNORECASE,
)
_SUMMARY_EMOJI = re.compile(rf"<summary> ?(?:{_EMOJI}++ ?)")

_IMAGE = r"!\[[^\]\n]{0,100}+\]\([^)\s\[]{0,500}?(?:shields\.io|badge|codereviewagent|\.svg)[^)\s]{0,500}+\)"
_BADGE = re.compile(
    rf"(?:(?:<sub>){{1,2}}{_IMAGE}(?:</sub>){{1,2}}|\[{_IMAGE}\]\([^)\s]{{0,4000}}+\)|{_IMAGE}"
    # HTML images are badges only where they are whole links or lead a line: elsewhere they are the subject.
    r"|<a href=[^<>]++>\s*+(?:<picture>(?:\s*+<source [^<>]++>)*+\s*+)?<img [^<>]++>\s*+(?:</picture>)?</a>"
    r'|^<img (?=[^<>]{0,300}?src="https://[^"<>]{0,300}?(?:badge|shields\.io|\.svg))[^<>]++>'
    r")(?: |&nbsp;)*+",
    re.MULTILINE,
)
_VENDOR_LINK = re.compile(
    rf'\[([^\[\]\n]{{0,200}}+)\]\({_VENDOR}[^)\s\[]*+\)|<a href="{_VENDOR}[^<>]*+>([^<>]{{0,200}}+)</a>'
    rf"|{_VENDOR}[^\s<>()\0]*+"
)
_BUTTON = re.compile(r"\W*(?:fix (?:this |it )?(?:in|with)|open in|view in|fix this\W*$)", re.IGNORECASE)

# Each of these is a whole line, give or take emphasis, emoji and quote marks at its ends.
_BOILERPLATE = "|".join(
    [
        rf"{_SEVERITY} (?:severity|priority)|(?:severity|priority)\W{{1,6}}{_SEVERITY}",
        r"(?:potential issue|refactor suggestion|verification agent|nitpick(?: \(assertive\))?)(?=_)",
        r"actionable comments posted: \d+|addressed in commits? [0-9a-f]{7,40}(?: to [0-9a-f]{7,40})?",
        r"source: (?:linters/sast tools|coding guidelines|learnings|path instructions)",
        r"(?<=‼️ \*\*)important|carefully review the code before committing\..*",
        r"(?:useful|helpful|was this (?:helpful|useful)|is this helpful)\? react .*",
        r"note: if this suggestion doesn't match your team's coding style.*",
        r"copilot (?:reviewed \d+ out of|uses ai\.).*|<a [^<>]*>add copilot custom instructions.*",
        r"here are some automated review suggestions for this pull request",
        r"fix in (?:cursor|web)|co-authored-by: .*",
    ]
)
_TRIM = r"(?:[^\w\n\0<]|_|</?su[bp]>){0,20}"
_TAG = rf"_{_EMOJI}[^_\n]{{1,50}}_"
_LINE = re.compile(
    rf"^(?:{_TRIM}(?:{_BOILERPLATE}){_TRIM}|{_TAG}(?: \| {_TAG})+ *)$", re.IGNORECASE | re.MULTILINE
)
_OPENER = re.compile(
    r"\A\s*+(?:\[nitpick\]|\[P[0-4]\]|\*\*(?:logic|syntax|style|P[0-4]):\*\*"
    rf"|\*\*(?:{_EMOJI}+ )?(?:issue|suggestion|nitpick|question) \([\w-]+\):\*\*) +"
)


def without_bot_marks(text: str) -> str:
    if "<" in text:
        text = _SUMMARY_EMOJI.sub("<summary>", _without_asides(without_comments(text)))
        text = text.replace("<summary>Committable suggestion<", "<summary>Proposed fix<")
    if "![" in text or "<img" in text:
        text = _BADGE.sub("", text)
    return _OPENER.sub("", _LINE.sub("", without_vendor_links(text)))


def without_vendor_links(text: str) -> str:
    return _VENDOR_LINK.sub(_link_text, text) if "://" in text else text


def without_comments(text: str) -> str:
    parts, done = [], 0
    while (start := text.find("<!--", done)) >= 0 and (end := text.find("-->", start)) >= 0:
        parts.append(text[done:start])
        done = end + 3
    return "".join([*parts, text[done:]])


def _without_asides(text: str) -> str:
    """Drop the folded blocks that speak to other tools or about the bot, with all that is folded in them."""
    parts, done, depth = [], 0, 0
    start = 0
    for tag in _DETAILS.finditer(text):
        if depth:
            depth += -1 if tag[0] == "</details>" else 1
            if not depth:
                parts.append(text[done:start])
                done = tag.end()
        elif tag[1] and _ASIDE.search(tag[1]):
            start, depth = tag.start(), 1
    return "".join([*parts, text[done:]])


def _link_text(link: re.Match[str]) -> str:
    text = link[1] or link[2] or ""
    return "" if _BUTTON.match(text) else text
