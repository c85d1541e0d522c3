"""Well-known graphs."""

from grader.solver.problem import Problem

# The road map in Russell and Norvig: each town's straight-line distance to Bucharest, and a place.
_TOWNS = {
    "Arad": (366, 40, 200),
    "Zerind": (374, 80, 95),
    "Oradea": (380, 170, 0),
    "Sibiu": (253, 290, 245),
    "Timisoara": (329, 45, 335),
    "Lugoj": (244, 160, 405),
    "Mehadia": (241, 165, 500),
    "Drobeta": (242, 160, 595),
    "Craiova": (160, 385, 610),
    "Rimnicu": (193, 345, 355),
    "Fagaras": (176, 490, 255),
    "Pitesti": (100, 510, 440),
    "Bucharest": (0, 670, 515),
    "Giurgiu": (77, 615, 625),
    "Urziceni": (80, 820, 440),
    "Hirsova": (151, 990, 440),
    "Eforie": (161, 1020, 575),
    "Vaslui": (199, 915, 250),
    "Iasi": (226, 835, 135),
    "Neamt": (234, 680, 70),
}
_ROADS = {
    "Arad": {"Sibiu": 140, "Timisoara": 118, "Zerind": 75},
    "Bucharest": {"Fagaras": 211, "Giurgiu": 90, "Pitesti": 101, "Urziceni": 85},
    "Craiova": {"Drobeta": 120, "Pitesti": 138, "Rimnicu": 146},
    "Hirsova": {"Eforie": 86, "Urziceni": 98},
    "Iasi": {"Neamt": 87, "Vaslui": 92},
    "Lugoj": {"Mehadia": 70, "Timisoara": 111},
    "Mehadia": {"Drobeta": 75},
    "Oradea": {"Sibiu": 151, "Zerind": 71},
    "Rimnicu": {"Pitesti": 97, "Sibiu": 80},
    "Sibiu": {"Fagaras": 99},
    "Urziceni": {"Vaslui": 142},
}

CLASSICS = {
    "romania": Problem(
        "Arad",
        ("Bucharest",),
        tuple((a, b, km) for a, roads in _ROADS.items() for b, km in roads.items()),
        {town: h for town, (h, _, _) in _TOWNS.items()},
        directed=False,
        positions={town: (x, y) for town, (_, x, y) in _TOWNS.items()},
    ),
    # h is admissible, yet C is first expanded by the dearer path, and a closed set keeps that.
    "inconsistent": Problem(
        "S",
        ("G",),
        (("S", "A", 1), ("S", "B", 2), ("A", "C", 1), ("B", "C", 2), ("C", "G", 5)),
        {"S": 3, "A": 6, "B": 1, "C": 1, "G": 0},
        positions={"S": (0, 70), "A": (130, 0), "B": (130, 140), "C": (260, 70), "G": (400, 70)},
    ),
}
