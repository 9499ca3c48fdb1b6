"""Reads "NODE SWITCH" lines, and prints "FROM TO" for each way of each link across the worst bisection.

It tries every choice of each switch's smaller side, so it suits up to about 16 switches.
"""

import itertools
import sys

members: dict[str, set[str]] = {}
for line in sys.stdin:
    node, switch = line.split()
    members.setdefault(switch, set()).add(node)
nodes = sorted(set().union(*members.values()))


def links(signs: tuple[int, ...]) -> list[tuple[str, str]]:
    def cost(node: str) -> int:
        return sum(sign for sign, on in zip(signs, members.values()) if node in on)

    half = set(sorted(nodes, key=cost)[: len(nodes) // 2])
    return [pair for on in members.values() for pair in zip(sorted(on & half), sorted(on - half))]


for a, b in min(map(links, itertools.product((-1, 1), repeat=len(members))), key=len):
    print(f"{a} {b}\n{b} {a}")
