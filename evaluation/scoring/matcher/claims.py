"""Whether a comment says that something breaks, as opposed to giving advice."""

import re

from annotation.corpus.records import Comment
from annotation.vocabulary import SEVERITIES
from evaluation.scoring.wording import terms

_HARM = terms(
    """
    crash panic raise throw exception fail failure break broken wrong incorrect invalid never race deadlock
    leak overflow corrupt lose lost loss null nil undefined bypass injection vulnerability unauthorized hang
    infinite stale error compile inconsistent mismatch silently
    """
)
# Whole words: `terms` cuts Chinese into characters, which alone say too little.
_HARM_CHINESE = re.compile(
    "崩溃|异常|失败|错误|竞态|竞争|死锁|泄[漏露]|溢出|越界|丢失|空指针|绕过|注入|漏洞|越权|死循环|未释放|没有释放"
    "|报错|不一致|不匹配"
)


def claims_harm(comment: Comment) -> bool:
    if comment.reviewer_severity in SEVERITIES[SEVERITIES.index("high") :]:
        return True
    text = comment.original_comment
    return not _HARM.keys().isdisjoint(terms(text)) or bool(_HARM_CHINESE.search(text))
