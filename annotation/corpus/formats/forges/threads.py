"""Who said what on a PR: which remarks open a thread, whose run they belong to, and what was answered."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from annotation.corpus.formats.forges.model import Account, Remark

PEOPLE = "human"  # the name of their run
_SAME_BOT = {"copilot-pull-request-reviewer": "copilot"}  # it signs reviews and comments differently


class Thread(NamedTuple):
    first: Remark
    replies: list[Remark]


def threads(remarks: Iterable[Remark]) -> list[Thread]:
    """Oldest first. A thread whose first remark is gone starts with a reply."""
    found: dict[str, Thread] = {}
    for remark in sorted({r.key: r for r in remarks}.values(), key=lambda r: (r.reply, r.at)):
        thread = found.setdefault(remark.thread or remark.key, Thread(remark, []))
        if thread.first is not remark:
            thread.replies.append(remark)
    return list(found.values())


def plain(login: str) -> str:
    return login.strip().lower().removeprefix("@").removesuffix("[bot]")


@dataclass
class Cast:
    author: Account | None
    bots: frozenset[str]  # ordinary accounts that a program writes with

    def is_author(self, account: Account | None) -> bool:
        """By id: Copilot the author and Copilot the reviewer are two accounts with one name."""
        return bool(account and self.author and account.id == self.author.id)

    def run_of(self, account: Account | None) -> str:
        if account and (account.bot or plain(account.login) in self.bots):
            return _SAME_BOT.get(plain(account.login), plain(account.login))
        return PEOPLE

    def role(self, account: Account | None) -> str:
        return (
            "author" if self.is_author(account) else "reviewer" if self.run_of(account) == PEOPLE else "bot"
        )
