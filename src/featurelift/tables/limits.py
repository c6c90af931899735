"""How large a table may be, and how few rows may be spoken of."""

from featurelift.errors import FeatureliftError

MAX_ROWS = 2_000_000
MAX_COLUMNS = 5_000
MAX_BYTES = 2_000_000_000
MAX_LEVELS = 5_000  # of a category
COMMON_LEVELS = 100  # those that are one-hot encoded
MIN_CELL = 5  # what fewer rows share may point to a person, so no output names it


def check_size(rows: int = 0, columns: int = 0) -> None:
    if rows > MAX_ROWS:
        raise FeatureliftError(
            f"The table has more than {MAX_ROWS:,} rows, which is the limit. Use a sample of it."
        )
    if columns > MAX_COLUMNS:
        raise FeatureliftError(
            f"The table has {columns:,} columns and the limit is {MAX_COLUMNS:,}. Keep fewer."
        )
