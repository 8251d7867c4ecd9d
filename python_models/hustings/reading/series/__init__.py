"""The one reader of dated tables: national results and polls."""
