"""Read what people type and save: histories, word lists and past answers."""
