"""Excel workbooks: every visible sheet that has the required columns."""

import io
import zlib
from collections.abc import Iterator
from lzma import LZMAError
from xml.parsers.expat import ExpatError
from zipfile import BadZipFile

lazy from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from annotation.corpus.formats.files import InputFile, refusal
from annotation.corpus.formats.reader import Part, Reading
from annotation.corpus.formats.tables.grid import Cells, find_header, no_header, table_rows
from annotation.corpus.formats.tables.xlsx_size import check_unpacked_size
from annotation.language import tr

# What unpacking and XML raise, by the kind of damage and the compression that a member claims.
_BROKEN = (
    BadZipFile,
    EOFError,
    ExpatError,
    LookupError,
    LZMAError,
    OSError,
    RuntimeError,
    ValueError,
    zlib.error,
)


def read_xlsx(file: InputFile, reading: Reading) -> Iterator[Part]:
    sheets = {name: grid for name, grid in _sheets(file).items() if grid}
    # A workbook may hold all four kinds, and a sheet of comments has all that one of PRs needs.
    named = {name: grid for name, grid in sheets.items() if name.strip().lower() == reading.kind}
    headers = {
        name: found for name, grid in (named or sheets).items() if (found := find_header(grid, reading))
    }
    if sheets and not headers:
        rows = ([cell for cell in cells if cell != ""] for cells in next(iter((named or sheets).values())))
        raise refusal(file.name, no_header(reading, next(filter(None, rows), [])))
    if skipped := [name for name in sheets if name not in headers]:
        reading.notes.append(
            tr(
                "{name}: sheets not read as {kind}: {skipped}",
                name=file.name,
                kind=reading.kind,
                skipped=", ".join(skipped),
            )
        )
    if not sheets:
        yield Part(reading.kind, file.name, [])
    for name, (_, above) in headers.items():
        where = tr("{file}, sheet {name}", file=file.name, name=name) if len(sheets) > 1 else file.name
        yield Part(reading.kind, where, table_rows(iter(sheets[name]), above, reading), file.stem)


def _sheets(file: InputFile) -> dict[str, list[Cells]]:
    try:
        check_unpacked_size(file)
        book = CalamineWorkbook.from_filelike(io.BytesIO(file.read()))
        return {
            sheet.name: list(
                book.get_sheet_by_name(sheet.name, load_merged_cells=False).to_python(
                    skip_empty_area=False, preserve_errors=True
                )
            )
            for sheet in book.sheets_metadata
            if sheet.visible == SheetVisibleEnum.Visible and sheet.typ == SheetTypeEnum.WorkSheet
        }
    except (CalamineError, *_BROKEN) as error:
        message = tr(
            "is not a readable xlsx workbook ({error}). "
            "Save it as an Excel Workbook (.xlsx) without a password, or as CSV",
            error=str(error)[:100],
        )
        raise refusal(file.name, message) from None
