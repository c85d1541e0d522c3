from itertools import product

import networkx as nx

from grader.edits import edit_distance


def one_edit_away(word):
    for place in range(len(word) + 1):
        head, tail = word[:place], word[place:]
        yield head + tail[1:]
        yield head + tail[:2][::-1] + tail[2:]
        yield from (head + letter + rest for letter in "ab" for rest in (tail, tail[1:]))


def test_the_distance_is_the_least_number_of_edits():
    # With two letters, no shortest way edits a swapped pair again.
    words = ["".join(word) for length in range(5) for word in product("ab", repeat=length)]
    graph = nx.Graph((word, other) for word in words for other in one_edit_away(word))
    for a in words:
        least = nx.shortest_path_length(graph, a)
        assert [edit_distance(a, b) for b in words] == [least[b] for b in words]
