from collections.abc import Iterator
from datetime import date
from functools import cached_property
from urllib.parse import quote

from msgspec import convert

from annotation.corpus.formats.forges import gitlab, patches
from annotation.corpus.formats.forges.gitlab_shapes import Version
from annotation.corpus.formats.forges.model import Pull, Push, Review, Revision
from annotation.language import tr
from annotation.sources.forges.remote import MAX_FILE, Forge, RemotePull, unless


class GitLabPull(RemotePull):
    def review(self) -> Review:
        threads = self.calls.pages(f"{self._own}/discussions")
        remarks = [remark for item in threads for remark in gitlab.discussion(item)]
        return Review(self.pull, remarks, [Push(v.created_at, v.head_commit_sha) for v in self._versions])

    def revision(self, head: str) -> Revision:
        # Servers before 15.7 have no `diffs`, and give the last version like any other.
        if head == self.pull.head and (
            files := unless((404,), lambda: list(self.calls.pages(f"{self._own}/diffs")))
        ):
            commits = list(map(gitlab.commit, self.calls.pages(f"{self._own}/commits")))[::-1]
            changes = list(map(gitlab.change, files))
            return self.assembled(patches.at_head(self.pull, changes, commits, self.pull.base))
        if version := self._version(head):
            return self.assembled(gitlab.comparison(self.calls.json(f"{self._own}/versions/{version.id}")))
        gap = tr("GitLab has no version of it at {commit}", commit=head[:10] or tr("any commit"))
        return Revision(None, None, gap, [])

    def merge_base(self, head: str) -> str | None:
        return version.base_commit_sha if (version := self._version(head)) else None

    def file(self, path: str, commit: str) -> bytes:
        url = f"{self.root}/repository/files/{quote(path, safe='')}/raw"
        return self.calls.content(url, "*/*", MAX_FILE, ref=commit)

    @property
    def _own(self) -> str:
        return f"{self.root}/merge_requests/{self.number}"

    @cached_property
    def _versions(self) -> list[Version]:
        return convert(list(self.calls.pages(f"{self._own}/versions")), list[Version])

    def _version(self, head: str) -> Version | None:
        return next((version for version in self._versions if version.head_commit_sha == head), None)


class GitLab(Forge):
    title = "GitLab"
    public_url = "https://gitlab.com/api/v4"
    repository_pattern = r"[\w.-]+(/[\w.-]+)+"

    @staticmethod
    def headers(token: str) -> dict[str, str]:
        return {"PRIVATE-TOKEN": token} if token else {}

    def recent(self, since: date | None) -> Iterator[Pull]:
        after = {"updated_after": f"{since}T00:00:00Z"} if since else {}
        return map(gitlab.pull, self.calls.pages(f"{self._root}/merge_requests", state="all", **after))

    def open(self, number: int) -> RemotePull:
        pull = gitlab.pull(self.calls.json(f"{self._root}/merge_requests/{number}"))
        return GitLabPull(self.calls, self._root, pull)

    @property
    def _root(self) -> str:
        return f"projects/{quote(self.repository, safe='')}"
