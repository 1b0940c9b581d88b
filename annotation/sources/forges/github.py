from collections.abc import Iterator
from datetime import date
from functools import cached_property
from itertools import takewhile
from typing import Any
from urllib.parse import quote

from annotation.corpus.formats.forges import github, patches
from annotation.corpus.formats.forges.model import Comparison, Pull, Review, Revision
from annotation.language import tr
from annotation.sources.forges.calls import TOO_LARGE
from annotation.sources.forges.remote import MAX_FILE, Forge, RemotePull, unless

# GitHub refuses a large diff in several ways, a timeout among them.
_NO_DIFF = (404, 406, TOO_LARGE, 422, 500, 502, 503, 504)


class GitHubPull(RemotePull):
    def review(self) -> Review:
        pages, own = self.calls.pages, f"{self.root}/pulls/{self.number}"
        remarks = [
            *map(github.inline, pages(f"{own}/comments")),
            *(remark for item in pages(f"{own}/reviews") for remark in github.reviews(item)),
            *map(github.note, pages(f"{self.root}/issues/{self.number}/comments")),
        ]
        return Review(self.pull, remarks, [push for item in self._commits for push in github.pushes(item)])

    def revision(self, head: str) -> Revision:
        compared = self._compared(head)
        base = compared.base if compared else None
        if head == self.pull.head:
            own, commits = f"{self.root}/pulls/{self.number}", list(map(github.commit, self._commits))
            text = patches.whole(self.pull.files, Revision(base, self._diff(own), "", commits))
            if text.diff:
                return text
            changes = list(map(github.change, self.calls.pages(f"{own}/files")))
            return self.assembled(patches.at_head(self.pull, changes, commits, base))
        if compared is None:
            return Revision(
                None, None, tr("GitHub does not give {head}, which was reviewed first", head=head[:10]), []
            )
        diff = self._diff(self._comparison(head))
        text = patches.whole(len(compared.changes), Revision(base, diff, "", compared.commits))
        return text if text.diff else self.assembled(compared)

    def merge_base(self, head: str) -> str | None:
        return compared.base if (compared := self._compared(head)) else None

    def file(self, path: str, commit: str) -> bytes:
        url = f"{self.root}/contents/{quote(path)}"
        return self.calls.content(url, "application/vnd.github.raw", MAX_FILE, ref=commit)

    @cached_property
    def _commits(self) -> list[Any]:
        return list(self.calls.pages(f"{self.root}/pulls/{self.number}/commits"))

    def _comparison(self, head: str) -> str:
        """Three dots: the base branch has usually moved on, so the diff runs from the merge base."""
        return f"{self.root}/compare/{quote(f'{self.pull.base}...{head}', safe='')}"

    def _compared(self, head: str) -> Comparison | None:
        found = unless(_NO_DIFF, lambda: self.calls.json(self._comparison(head)))
        return github.comparison(found)._replace(head=head) if found else None

    def _diff(self, url: str) -> str | None:
        text = unless(_NO_DIFF, lambda: self.calls.content(url, "application/vnd.github.diff"))
        return text.decode(errors="replace") if text else None


class GitHub(Forge):
    title = "GitHub"
    public_url = "https://api.github.com"
    repository_pattern = r"[\w.-]+/[\w.-]+"

    @staticmethod
    def headers(token: str) -> dict[str, str]:
        fixed = {"Accept": "application/vnd.github+json", "X-GitHub-Api-Version": "2022-11-28"}
        return fixed | ({"Authorization": f"Bearer {token}"} if token else {})

    def recent(self, since: date | None) -> Iterator[Pull]:
        """The list cannot be filtered by date, but closing a PR updates it."""
        items = self.calls.pages(
            f"repos/{self.repository}/pulls", state="closed", sort="updated", direction="desc"
        )
        return takewhile(
            lambda pull: not (since and pull.updated_at and pull.updated_at.date() < since),
            map(github.pull, items),
        )

    def open(self, number: int) -> RemotePull:
        root = f"repos/{self.repository}"
        return GitHubPull(self.calls, root, github.pull(self.calls.json(f"{root}/pulls/{number}")))
