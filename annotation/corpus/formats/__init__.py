"""Reading and writing the records of `annotation.corpus.records` as files. See docs/records.md."""

from annotation.corpus.formats.files import InputFile, folder_files
from annotation.corpus.formats.limits import MAX_FILE_BYTES
from annotation.corpus.formats.reading import FORMATS, read_dataset
from annotation.corpus.formats.writing import to_jsonl, to_row

__all__ = ["FORMATS", "MAX_FILE_BYTES", "InputFile", "folder_files", "read_dataset", "to_jsonl", "to_row"]
