import re

from annotation.corpus.formats.values import expected
from annotation.language import tr

_PULL = re.compile(r"https?://[^/]+/([^/]+/[^/]+)/(?:pull|commit)/(\w+)/?")


def pr_id_of(url: str) -> str:
    """`owner/repository/number`, which a pull from GitHub would name it too."""
    if not (match := _PULL.fullmatch(url.strip())):
        raise expected(tr("the address of a pull request"), url)
    return f"{match[1]}/{match[2]}"
