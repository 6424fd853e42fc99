"""Just enough of Microsoft Access's Jet 3 and Jet 4 formats to read the tables of a BWS file."""

from acblmerge.readers.jet.database import Database, Table
from acblmerge.readers.jet.pages import EncryptedError, JetError, TooManyRowsError, is_jet
from acblmerge.readers.jet.rows import Row, Value

__all__ = ["Database", "EncryptedError", "JetError", "Row", "Table", "TooManyRowsError", "Value", "is_jet"]
