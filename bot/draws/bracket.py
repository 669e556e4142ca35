"""A knockout's shape. Node 1 is the final, and the winners of nodes 2n and 2n+1 meet at node n.

A bracket of `size` lines has its matches at the nodes below `size`, and its lines at the nodes from there on.
"""

from functools import lru_cache

BYE = 0


def size_for(entries: int) -> int:
    return 1 << max(entries - 1, 1).bit_length()


def lines(entries: int) -> list[int]:
    """The seed on each line from the top, so 1-8, 4-5, 3-6, 2-7. The top seeds get the byes."""
    seeds = [1, 2]
    while len(seeds) < entries:
        total = 2 * len(seeds) + 1
        seeds = [s for i, seed in enumerate(seeds) for s in (seed, total - seed)[:: -1 if i % 2 else 1]]
    pairs = (sorted(seeds[i : i + 2]) for i in range(0, len(seeds), 2))
    return [seed if seed <= entries else BYE for pair in pairs for seed in pair]


def matches(entries: int) -> list[int]:
    """The nodes that are played, round by round."""
    size, seeds = size_for(entries), lines(entries)
    byes = {(size + line) // 2 for line, seed in enumerate(seeds) if seed == BYE}
    return sorted(set(range(1, size)) - byes, key=lambda node: (-node.bit_length(), node))


def left_in(node: int) -> int:
    """How many entries that node's round has room for: 2 in the final."""
    return 1 << node.bit_length()


def leads_to(line: int, node: int) -> bool:
    """Both are nodes."""
    return line >> (line.bit_length() - node.bit_length()) == node


def first_matches(entries: int) -> list[tuple[int, tuple[int, ...]]]:
    """The nodes before the final at which an entry plays its first match, with its sides there. The latest come first."""
    played = matches(entries)
    firsts = [(node, tuple(side for side in (0, 1) if 2 * node + side not in played)) for node in played]
    return sorted(first for first in firsts if first[0] > 1 and first[1])


@lru_cache(maxsize=64)
def qualifiers(counts: tuple[int, ...]) -> tuple[tuple[int, int] | None, ...]:
    """For each line, the group and the position in it, both from 1, or None for a bye.

    Each group sends its count. Winners are seeded above runners-up, and two from one group are kept apart for as
    long as can be.
    """
    seeds = lines(sum(counts))
    line_of = {seed: line for line, seed in enumerate(seeds)}
    taken: list[list[int]] = [[] for _count in counts]
    for position in range(max(counts)):
        sending = [own for own, count in zip(taken, counts, strict=True) if count > position]
        placed = sum(map(len, taken))
        free = [line_of[placed + seed + 1] for seed in range(len(sending))][:: -1 if position else 1]
        for own in sending:
            # Two lines meet in the round of the highest bit in which they differ.
            own.append(max(free, key=lambda line: sorted((line ^ other).bit_length() for other in own)))
            free.remove(own[-1])
    found = {line: (g, p) for g, own in enumerate(taken, 1) for p, line in enumerate(own, 1)}
    return tuple(found.get(line) for line in range(len(seeds)))
