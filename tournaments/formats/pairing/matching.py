"""The cheapest way to put everyone in a pair."""

from collections.abc import Mapping

import rustworkx

Pair = tuple[int, int]


def cheapest_pairs(count: int, costs: Mapping[Pair, int]) -> list[Pair] | None:
    """Pair 0 to count - 1 by the pairs that have a cost. None if they leave someone out."""
    ceiling = max(costs.values(), default=0) + 1
    graph: rustworkx.PyGraph[None, int] = rustworkx.PyGraph()
    graph.add_nodes_from([None] * count)
    graph.add_edges_from([(a, b, ceiling - cost) for (a, b), cost in costs.items()])
    found = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    if 2 * len(found) < count:
        return None
    return sorted((min(pair), max(pair)) for pair in found)
