"""Turns the paths that tools and models write into those of the PR's files."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping

from annotation.corpus.formats.values import Invalid, either, shown
from annotation.corpus.records import BadInput, Comment, Dataset, Defect
from annotation.language import tr

Placed = Comment | Defect
StoredPaths = Callable[[set[str]], Mapping[str, Collection[str]]]  # of these PRs' files, by `pr_id`

_ABSOLUTE = re.compile(r"/|[A-Za-z]:/")
_WINDOWS = re.compile(r"//|[A-Za-z]:/")


def strip_root(dataset: Dataset, root: str) -> None:
    """`root` is where the checkout lay when the tool ran."""
    root = root.strip().replace("\\", "/").rstrip("/") + "/"
    for record in _placed(dataset):
        if (path := record.file_path or "") and _comparable(path).startswith(_comparable(root)):
            _move(record, path[len(root) :] or None)


def resolve_paths(dataset: Dataset, stored: StoredPaths | None = None) -> None:
    """Identities stay as they were read, so a file imported again once its PR has a diff adds nothing."""
    reports: dict[tuple[str, str, str], list[Placed]] = defaultdict(list)
    for record in _placed(dataset):
        if needs_resolving(record, dataset):
            file = record.origin.file if record.origin else ""
            reports[file, record.pr_id, getattr(record, "reviewer", "")].append(record)
    if not reports:
        return
    files = dict(stored({pr_id for _, pr_id, _ in reports}) if stored else {})
    files |= {pr.pr_id: {p for f in pr.files for p in (f.path, f.old_path)} for pr in dataset.prs if pr.files}

    problems, outside = [], 0
    for (_, pr_id, _), records in reports.items():
        resolver = Resolver(files.get(pr_id, ()), (record.file_path or "" for record in records))
        for record in records:
            try:
                path = resolver.resolve(record.file_path or "")
                _move(record, path)
                outside += bool(_ABSOLUTE.match(path))
            except Invalid as error:
                problems.append(record.problem("file_path", str(error)))
    if problems:
        raise BadInput(problems)
    if outside:
        dataset.notes.append(
            tr(
                "absolute paths that match no file of their PR: {n:,}. "
                "Give the PR's diff, or the checkout's folder with --root.",
                n=outside,
            )
        )


def needs_resolving(record: Placed, dataset: Dataset) -> bool:
    path, origin = record.file_path, record.origin
    return bool(path and (_ABSOLUTE.match(path) or (origin and origin.file in dataset.loose_paths)))


def is_resolved(before: str | None, after: str) -> bool:
    """Whether `after` is the absolute path `before` without its checkout's folder."""
    return bool(before and _ABSOLUTE.match(before) and before.lower().endswith(f"/{after.lower()}"))


class Resolver:
    """For the paths of one report. They share one checkout, whose folder is the one that explains most."""

    def __init__(self, files: Collection[str], paths: Iterable[str]) -> None:
        self.files = set(files)
        self.by_lower_case = {file.lower(): file for file in files}
        absolute = {_comparable(path) for path in paths if _ABSOLUTE.match(path)}
        hits = Counter(path[:end] for path in absolute for end in _ends(path) if self._file(path, end))
        below = Counter(path[:end] for path in absolute for end in _ends(path) if path[:end] in hits)
        best = max(((hits[root], below[root]) for root in hits), default=None)
        self.roots = sorted(root for root in hits if (hits[root], below[root]) == best)

    def resolve(self, path: str) -> str:
        if not _ABSOLUTE.match(path):
            return self._lengthened(path)
        roots = [root for root in self.roots if _comparable(path).startswith(root)]
        if roots and len(self.roots) > 1:
            folders = either(map(shown, self.roots[:3]))
            raise Invalid(
                tr(
                    "{path} is ambiguous: the checkout may be {folders}. Name it with --root",
                    path=shown(path),
                    folders=folders,
                )
            )
        return (self._file(path, len(roots[0])) or path[len(roots[0]) :] or path) if roots else path

    def _file(self, path: str, start: int) -> str | None:
        if path[start:] in self.files:
            return path[start:]
        return self.by_lower_case.get(path[start:].lower()) if _WINDOWS.match(path) else None

    def _lengthened(self, path: str) -> str:
        """Models copy a diff's `b/`, or name a file without its folders."""
        for whole in (path, re.sub(r"\A[ab]/", "", path)):
            if whole in self.files:
                return whole
        found = sorted(file for file in self.files if f"/{file}".lower().endswith(f"/{path}".lower()))
        if len(found) > 1:
            raise Invalid(
                tr(
                    "{path} is ambiguous: it may be {found}",
                    path=shown(path),
                    found=either(map(shown, found[:3])),
                )
            )
        return found[0] if found else path


def _move(record: Placed, path: str | None) -> None:
    """A key that hashes the path as read cannot be derived from an export, so it becomes the `local_id`."""
    if isinstance(record, Comment) and record.local_id is None and path != record.file_path:
        record.local_id = record.key or None
    record.file_path = path


def _placed(dataset: Dataset) -> Iterator[Placed]:
    yield from dataset.comments
    yield from dataset.defects


def _ends(path: str) -> Iterator[int]:
    return (slash.end() for slash in re.finditer("/", path))


def _comparable(path: str) -> str:
    """Windows ignores letter case. The one letter whose lower case is longer would shift the offsets."""
    return path.replace("İ", "I").lower() if _WINDOWS.match(path) else path
