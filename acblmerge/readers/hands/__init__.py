"""Hand records: PBN, the dealing machines' DUP, BRI and DGE, GIB and LIN."""
