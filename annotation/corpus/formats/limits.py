"""How much a file may hold. The limits are those of the database, or far above what people bring."""

MAX_FILE_BYTES = 1 << 30
MAX_UNPACKED_BYTES = 1 << 29  # of a workbook
MAX_CELLS = 20_000_000  # in the rectangles that a workbook's sheets span
MAX_TEXT = 2_000_000  # characters in a comment, a description or any other prose
MAX_DIFF = 100_000_000
MAX_IDENTIFIER = 200
MAX_CATEGORY = 100
MAX_COMMIT = 64
MAX_PATH = 4096
MAX_URL = 2000
MAX_LINE_NUMBER = 2**31 - 1
MAX_NESTING = 50
