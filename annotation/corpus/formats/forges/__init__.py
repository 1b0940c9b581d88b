"""GitHub's and GitLab's responses as records, whether saved or just fetched. See docs/forges.md."""

from collections.abc import Iterator, Sequence

from annotation.corpus.formats.files import InputFile
from annotation.corpus.formats.reader import Part, Reading

# These import late because pinning needs `drift`, which in turn imports `formats`.


def read_github(files: Sequence[InputFile], reading: Reading) -> Iterator[Part]:
    from annotation.corpus.formats.forges import github, saved

    return saved.read(files, reading, "GitHub", github.pieces)


def read_gitlab(files: Sequence[InputFile], reading: Reading) -> Iterator[Part]:
    from annotation.corpus.formats.forges import gitlab, saved

    return saved.read(files, reading, "GitLab", gitlab.pieces)
