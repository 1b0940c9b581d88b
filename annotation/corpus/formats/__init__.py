"""Reading and writing the records of `annotation.corpus.records` as files. See docs/records.md."""

from annotation.corpus.formats.files import InputFile, folder_files
from annotation.corpus.formats.limits import MAX_FILE_BYTES
from annotation.corpus.formats.paths import resolve_paths
from annotation.corpus.formats.readers import FORMATS
from annotation.corpus.formats.reading import OPTIONS, read_dataset
from annotation.corpus.formats.writing import to_jsonl, to_row

__all__ = [
    "FORMATS",
    "MAX_FILE_BYTES",
    "OPTIONS",
    "InputFile",
    "folder_files",
    "read_dataset",
    "resolve_paths",
    "to_jsonl",
    "to_row",
]
