"""Readers: files as people save them in, typed tables out. Shaping is left to SQL."""
