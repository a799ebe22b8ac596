"""The Q-learner of Pates and Quinn. A state is the last guess with its feedback; after each guess,

    Q(state, word) += alpha * (reward + gamma * max Q(next state, filtered word) - Q(state, word))

The table keeps only the pairs that were tried. The rest are at 0, and no reward is negative.
"""

from collections.abc import Callable
from typing import NamedTuple, cast

import numpy as np
from numpy.typing import NDArray

from treegen.search.kernels import lanes
from treegen.search.kernels.board import Board, Indices, Integers, Records
from treegen.search.kernels.jit import helper, inline, kernel
from treegen.search.kernels.learners.graph import draw
from treegen.search.kernels.learners.sieve import Bits, Sieve, count, drop, has, nth, sift

WIN_REWARD = 1000.0
NO_ROW = 1
"""The key of the state before any guess. Key 0 marks a free slot."""
STATE = np.dtype([("key", np.int64), ("start", np.int64), ("tried", np.int64)])


class QTable(NamedTuple):
    """Kernels cannot allocate, so `train` returns early when `words` and `values` are nearly full."""

    states: Records
    """Open-addressed, and never full. A state owns a slice of the next two arrays."""
    words: Indices
    values: NDArray[np.float64]
    used: Integers
    """One number: how much of `words` and `values` is taken."""


class Starts(NamedTuple):
    """Where games begin. There is a game for each candidate, as its answer."""

    candidates: Indices
    """[game]"""
    weight_so_far: Integers
    """[game]: a running sum."""
    position: Integers
    """[game]: the index into the arrays below."""
    keys: Integers
    turns: Integers
    filtered: Bits
    """[position, block]"""
    seeds: NDArray[np.uint64]


class Hyperparameters(NamedTuple):
    epsilon: float
    alpha: float
    gamma: float
    green: float
    yellow: float


class Episode(NamedTuple):
    """The game being played."""

    filtered: Bits
    random: NDArray[np.uint64]
    """One number: the generator's state."""


_draw = cast(Callable[[Episode], float], draw)  # It reads only `random`.


@kernel
def state_key(board: Board, word: int, answer: int) -> int:
    """The name of the state after `word` is guessed."""
    return NO_ROW + 1 + (word << 16) + int(board.labels[answer, word])  # A label fits 16 bits.


@kernel
def train(
    board: Board,
    sieve: Sieve,
    starts: Starts,
    table: QTable,
    parameters: Hyperparameters,
    episode: Episode,
    episodes: int,
    stop: NDArray[np.uint8],
) -> int:
    """Play and learn from games, and return how many: fewer than `episodes` if the table fills up."""
    # Each guess may move one state's slice, which has an entry a word at most, to a place twice its size.
    room_for_a_game = max(starts.turns) * 2 * len(episode.filtered) * 64
    for played in range(episodes):
        if lanes.is_set(stop) or table.used[0] + room_for_a_game > len(table.words):
            return played
        _learn_from(board, sieve, starts, table, parameters, episode, _draw_game(starts, episode))
    return episodes


@kernel
def play_greedily(
    board: Board,
    sieve: Sieve,
    starts: Starts,
    table: QTable,
    episode: Episode,
    guesses: Indices,
    stop: NDArray[np.uint8],
) -> int:
    """Play every game without exploring, into `guesses`, [candidate, turn], and return the weighted total.

    Games with one history have made the same draws, so they break ties alike and form a tree.
    """
    total = 0
    for game, answer in enumerate(starts.candidates):
        if lanes.is_set(stop):
            break
        key = _begin(starts, episode, game)
        episode.random[0] = starts.seeds[starts.position[game]]
        for turn in range(guesses.shape[1]):
            word = _best(table, table.states[_slot(table, key)], episode)[0]
            guesses[answer, turn] = word
            total += board.weights[answer]
            if word == answer:
                break
            key = _play(board, sieve, episode, word, answer)
            episode.random[0] ^= np.uint64(key)  # Games that part ways draw differently from here on.
    return total


@helper
def _learn_from(
    board: Board,
    sieve: Sieve,
    starts: Starts,
    table: QTable,
    parameters: Hyperparameters,
    episode: Episode,
    game: int,
) -> None:
    answer = starts.candidates[game]
    key = _begin(starts, episode, game)
    size = count(episode.filtered)
    best = _best(table, table.states[_slot(table, key)], episode)[0]
    for turns_left in range(starts.turns[starts.position[game]] - 1, -1, -1):
        word = _any_word(episode) if _draw(episode) < parameters.epsilon else best
        entry = _entry(table, key, word)
        target = WIN_REWARD
        if word != answer:
            key = _play(board, sieve, episode, word, answer)
            size_before, size = size, count(episode.filtered)
            target = _tile_reward(board, sieve, parameters, word, answer) + size_before / size
            if turns_left:  # A lost game has no future reward.
                best, value = _best(table, table.states[_slot(table, key)], episode)
                target += parameters.gamma * value
        table.values[entry] += parameters.alpha * (target - table.values[entry])
        if word == answer:
            return


@inline
def _draw_game(starts: Starts, episode: Episode) -> int:
    return int(np.searchsorted(starts.weight_so_far, int(_draw(episode) * starts.weight_so_far[-1]), "right"))


@inline
def _begin(starts: Starts, episode: Episode, game: int) -> int:
    """Set the episode to the start of a game, and return the first state's key."""
    position = starts.position[game]
    for block in range(len(episode.filtered)):
        episode.filtered[block] = starts.filtered[position, block]
    return int(starts.keys[position])


@inline
def _play(board: Board, sieve: Sieve, episode: Episode, word: int, answer: int) -> int:
    """Make a guess that does not win, and return the next state's key."""
    sift(sieve, board.questions[word], answer, episode.filtered)
    drop(episode.filtered, word)  # The weak filter may pass the guess itself, which is known to be wrong.
    return state_key(board, word, answer)


@inline
def _tile_reward(board: Board, sieve: Sieve, parameters: Hyperparameters, word: int, answer: int) -> float:
    """A "yes" about a position is a green tile; a "yes" about a copy of a letter is a green or a yellow."""
    questions = board.questions[word]
    length = len(questions) // 2
    greens = coloured = 0
    for place in range(length):
        greens += has(sieve.holders[questions[place]], answer)
        coloured += has(sieve.holders[questions[length + place]], answer)
    return parameters.green * greens + parameters.yellow * (coloured - greens)


@helper
def _best(table: QTable, state: Records, episode: Episode) -> tuple[int, float]:
    """The filtered word of the highest value, with ties drawn at random, and that value."""
    best, highest, ties = 0, 0.0, 0
    for entry in range(state["start"], state["start"] + state["tried"]):
        value = table.values[entry]
        if value >= highest and has(episode.filtered, table.words[entry]):
            ties = ties + 1 if value == highest else 1
            if ties == 1 or _draw(episode) * ties < 1:  # Reservoir sampling: each tie is as likely.
                best, highest = int(table.words[entry]), value
    return (best if highest > 0 else _any_word(episode)), highest  # At 0, untried words tie too.


@helper
def _any_word(episode: Episode) -> int:
    return nth(episode.filtered, int(_draw(episode) * count(episode.filtered)))


@inline
def _slot(table: QTable, key: int) -> int:
    """Where the state is, or else the free slot where it would go."""
    # Keys are far from random, so a multiplication scatters them.
    slot = int(np.int64(np.uint64(key) * np.uint64(0x9E3779B97F4A7C15) >> np.uint64(24))) % len(table.states)
    while table.states[slot]["key"] != key and table.states[slot]["key"] != 0:
        slot = (slot + 1) % len(table.states)
    return slot


@helper
def _entry(table: QTable, key: int, word: int) -> int:
    """Where Q(state, word) is kept; it is added, at 0, if it is new."""
    state = table.states[_slot(table, key)]
    start, tried = state["start"], state["tried"]
    for entry in range(start, start + tried):
        if table.words[entry] == word:
            return entry
    # A slice has room for a power of two, so this one is full: move it to a place twice its size.
    if tried & tried - 1 == 0:
        state["key"], state["start"] = key, table.used[0]
        table.used[0] += max(1, 2 * tried)
        for place in range(tried):
            table.words[state["start"] + place] = table.words[start + place]
            table.values[state["start"] + place] = table.values[start + place]
    state["tried"] += 1
    table.words[state["start"] + tried] = word
    return int(state["start"] + tried)
