"""Hill climbing on line labels

A starter: give each row, column and diagonal to one army, and climb by flipping lines.
A square holds a queen when its four lines agree, so every board is legal.
"""

import random
import time

Army = list[tuple[int, int]]


def armies(n: int, lines: list[int]) -> tuple[Army, Army]:
    """The queens that the labels allow, with the larger army cut down to the smaller."""
    both: tuple[Army, Army] = [], []
    for row in range(n):
        for col in range(n):
            if lines[row] == lines[n + col] == lines[3 * n + row - col] == lines[4 * n + row + col]:
                both[lines[row]].append((row, col))
    size = min(map(len, both))
    return both[0][:size], both[1][:size]


def queens(n: int, time_budget: float, seed: int) -> tuple[Army, Army]:
    deadline = time.monotonic() + 0.95 * time_budget
    generator = random.Random(seed)
    lines = [generator.randrange(2) for _ in range(6 * n)]
    best = armies(n, lines)
    while time.monotonic() < deadline:
        line = generator.randrange(6 * n)
        lines[line] ^= 1
        board = armies(n, lines)
        if len(board[0]) >= len(best[0]):
            best = board
        else:
            lines[line] ^= 1
    return best
