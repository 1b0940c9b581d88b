"""From each later fix back to the PRs that wrote the lines it changed."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache

from annotation.corpus.drift import Drift, Spot, file_edits
from annotation.corpus.formats.diffs import split_diff
from annotation.corpus.git import Clone
from annotation.corpus.records import FileEdits, PullRequest
from annotation.language import tr
from evaluation.hindsight.szz.blame import Written, blame, suspects
from evaluation.hindsight.szz.findings import Finding
from evaluation.hindsight.szz.history import Commit, History
from evaluation.hindsight.szz.landing import Landing, closed_number, find_landing
from evaluation.hindsight.szz.noise import is_code, says_fix

# A larger commit does other things besides, and would be blamed on most PRs before it.
MOST_FILES, MOST_LINES = 15, 400
# An empty or binary file, and a submodule.
_NOTHING_TO_BLAME = re.compile(r"^(@@ -0,0 |Binary files |-Subproject commit )", re.MULTILINE)


@dataclass
class Search:
    findings: list[Finding] = field(default_factory=list)
    searched: list[str] = field(default_factory=list)
    lacking: list[str] = field(default_factory=list)  # the clone lacks their commits
    not_landed: list[str] = field(default_factory=list)  # their work is not on the clone's branch
    fixes: int = 0
    too_large: int = 0
    shallow: bool = False


def find_fixes(
    prs: Iterable[PullRequest], clone: Clone, progress: Callable[[str], None] = lambda text: None
) -> Search:
    progress(tr("Reading the history"))
    history, search = History(clone), Search()
    search.shallow = clone.run("rev-parse", "--is-shallow-repository").strip() == "true"
    landings = []
    for number, pr in enumerate(prs, 1):
        progress(tr("Finding where PR {number:,} was merged", number=number))
        pinned, fork = clone.find(pr.head_sha), clone.fork(pr.base_sha, pr.head_sha)
        # The clone's own diff is preferred, since redaction may have masked the other.
        if not pinned or not (diff := (fork and clone.diff(fork, pinned)) or pr.diff):
            search.lacking.append(pr.pr_id)
        elif pr.outcome != "rejected" and (landing := find_landing(pr, pinned, diff, clone, history)):
            landings.append(landing)
            search.searched.append(pr.pr_id)
        else:
            search.not_landed.append(pr.pr_id)
    if landings:
        first = min(landing.first_step for landing in landings)
        tracer = _Tracer(clone, landings, history.mainline[first - 1].sha if first else None)
        fixes = list(_fixes(history, first))
        for number, fix in enumerate(fixes, 1):
            progress(tr("Tracing fix {number:,} of {n:,}", number=number, n=len(fixes)))
            search.fixes += 1
            if (files := _code_changes(fix, clone)) is None:
                search.too_large += 1
            else:
                search.findings += tracer.trace(fix, files)
    return search


def title_of(commit: Commit) -> str:
    """A merge is named by its branch, and has the PR's title below that."""
    return " ".join(commit.message.split("\n")[: 3 if len(commit.parents) > 1 else 1])


def _fixes(history: History, first_step: int) -> Iterator[Commit]:
    """A merged PR that says it is a fix is taken whole, in the place of its commits."""
    for tip, brought in zip(history.mainline[first_step:], history.brought[first_step:], strict=True):
        if tip.parents and closed_number(tip) and says_fix(title_of(tip)):
            yield tip
        else:
            yield from (c for c in reversed(brought) if len(c.parents) == 1 and says_fix(title_of(c)))


def _code_changes(fix: Commit, clone: Clone) -> list[tuple[FileEdits, str]] | None:
    """Each file's edits and patch, or None if there is too much."""
    files = [
        (file, patch) for file, patch in split_diff(clone.diff(fix.parents[0], fix.sha)) if is_code(file.path)
    ]
    if len(files) > MOST_FILES or sum(file.added + file.removed for file, _ in files) > MOST_LINES:
        return None
    edited = ((file_edits(file.old_path, file.path, patch), patch) for file, patch in files)
    return [(file, patch) for file, patch in edited if file.edits and not _NOTHING_TO_BLAME.search(patch)]


class _Tracer:
    def __init__(self, clone: Clone, landings: list[Landing], since: str | None) -> None:
        self.clone, self.since = clone, since
        self.drift = lru_cache(256)(self._drift)
        self.owners: defaultdict[str, list[Landing]] = defaultdict(list)
        for landing in landings:
            for sha in landing.commits:
                self.owners[sha].append(landing)

    def trace(self, fix: Commit, files: list[tuple[FileEdits, str]]) -> list[Finding]:
        findings: dict[str, Finding] = {}
        for file, patch in files:
            path = str(file.before)
            written = blame(self.clone, fix.parents[0], path, file.edits, self.since)
            blamed = {line: self._pinned(source, fix) for line, source in written.items()}
            if not any(blamed.values()):
                continue
            texts = (f"{fix.parents[0]}:{path}", f"{fix.sha}:{file.after}")
            before, after = (self.clone.run("cat-file", "blob", name) for name in texts)
            for lines, changed in suspects(path, before, after, file.edits):
                for pr_id in {pr_id for line in lines for pr_id in blamed.get(line, ())}:
                    spots = [blamed[line][pr_id] for line in lines if pr_id in blamed.get(line, ())]
                    if changed or len(spots) == len(lines):
                        findings.setdefault(pr_id, Finding(pr_id, fix)).add(spots, changed, patch)
        return list(findings.values())

    def _pinned(self, source: Written, fix: Commit) -> dict[str, Spot]:
        """By PR, where the pinned revision has this line. One that was written during review is not there."""
        spots = {}
        for landing in self.owners.get(source.commit, ()):
            if fix.sha not in landing.commits:
                drift = self.drift(source.commit, landing.pinned, source.path)
                spot = drift.follow(source.path, (source.line, source.line))
                if spot and spot.line_range and (spot.path, spot.line_range[0]) in landing.lines:
                    spots[landing.pr_id] = spot
        return spots

    def _drift(self, commit: str, pinned: str, path: str) -> Drift:
        return self.clone.drift(commit, pinned, "--ignore-all-space", paths=[path])
