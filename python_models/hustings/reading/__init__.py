"""Users' tables, as they come, into what the models take."""
