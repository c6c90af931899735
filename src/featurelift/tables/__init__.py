"""Read a table as people save it: CSV, TSV, Excel or Parquet in, typed columns out."""

from featurelift.tables.names import find_column
from featurelift.tables.reading import clean_frame, read_table
from featurelift.tables.records import Column, Finding, Source, Table

__all__ = ["Column", "Finding", "Source", "Table", "clean_frame", "find_column", "read_table"]
