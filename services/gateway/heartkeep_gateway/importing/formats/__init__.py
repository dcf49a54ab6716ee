"""Other products' files, each turned into transcript records."""
