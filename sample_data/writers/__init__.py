"""Writers for the formats that acblmerge only reads. They share no code with its readers."""
