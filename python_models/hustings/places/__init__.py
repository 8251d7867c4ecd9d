"""Every ward, whether or not it voted: what local elections imply for the nation, and for today."""
