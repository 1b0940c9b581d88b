"""The commits of a clone's current branch, read once."""

from dataclasses import dataclass
from typing import NamedTuple

from annotation.corpus.git import Clone


class Authorship(NamedTuple):
    """What a rebase or a cherry-pick keeps."""

    email: str
    time: int
    subject: str


@dataclass(frozen=True)
class Commit:
    sha: str
    parents: tuple[str, ...]
    authorship: Authorship
    time: int  # when it was committed
    message: str


def read_commits(clone: Clone, *revisions: str) -> list[Commit]:
    """Parents before their children. A message may hold anything but NUL, so that separates the fields."""
    layout = "--format=%x00%H%x00%P%x00%ae%x00%at%x00%ct%x00%B%x00"
    fields = clone.run("rev-list", "--topo-order", "--reverse", "--encoding=UTF-8", layout, *revisions, "--")
    rows = zip(*[iter(fields.split("\0"))] * 7, strict=False)
    return [
        Commit(
            sha,
            tuple(parents.split()),
            Authorship(email, int(written or 0), message.strip().partition("\n")[0]),
            int(committed or 0),
            message.strip(),
        )
        for _, sha, parents, email, written, committed, message in rows
    ]


class History:
    def __init__(self, clone: Clone) -> None:
        head = clone.head()
        self.commits = {commit.sha: commit for commit in read_commits(clone, head)}
        self.by_authorship = {commit.authorship: commit for commit in self.commits.values()}
        # The branch's own line of first parents, oldest first, and what each of its steps brought in.
        self.mainline = [self.commits[head]]
        while parents := self.mainline[-1].parents:
            self.mainline.append(self.commits[parents[0]])
        self.mainline.reverse()
        self.step: dict[str, int] = {}
        self.brought = [self._take(commit, step) for step, commit in enumerate(self.mainline)]

    def _take(self, tip: Commit, step: int) -> list[Commit]:
        taken, waiting = [], [tip.sha]
        while waiting:
            if (sha := waiting.pop()) not in self.step:
                self.step[sha] = step
                taken.append(self.commits[sha])
                waiting += self.commits[sha].parents
        return taken
