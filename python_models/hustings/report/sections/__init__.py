"""One module for each section of the page: its queries, its finding and its figures."""
