"""A finished tree: its arrays, its audit, the store, and the text formats."""
