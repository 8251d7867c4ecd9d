"""Tables as people publish them, read by their arithmetic first and their names second."""
