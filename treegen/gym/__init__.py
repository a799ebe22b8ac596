"""Importing this registers `treegen/Wordle-v0` with Gymnasium. It needs the `gym` extra."""

try:
    import gymnasium
except ModuleNotFoundError as error:
    error.add_note("treegen.gym needs the gym extra: pip install 'wordle-treegen[gym]'")
    raise

from treegen.gym.wordle import WordleEnv

__all__ = ["WordleEnv"]

gymnasium.register("treegen/Wordle-v0", "treegen.gym:WordleEnv")
