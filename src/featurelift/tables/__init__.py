"""Read a table as people save it, and any later table in the same way."""

from featurelift.tables.names import find_column
from featurelift.tables.reading import clean_frame, read_table
from featurelift.tables.records import Finding, Source, Table
from featurelift.tables.schema import Schema

__all__ = ["Finding", "Schema", "Source", "Table", "clean_frame", "find_column", "read_table"]
