"""Read and write `.ori` records. docs/records.md describes the format."""

from .record import Mark, Note, Record

__all__ = ["Mark", "Note", "Record"]
