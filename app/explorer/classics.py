"""Well-known graphs."""

from grader.solver.problem import Problem

# The road map in Russell and Norvig: each town's straight-line distance to Bucharest, and a place.
_TOWNS = {
    "Arad": (366, 0, 172),
    "Zerind": (374, 20, 80),
    "Oradea": (380, 120, 10),
    "Sibiu": (253, 215, 180),
    "Timisoara": (329, 10, 270),
    "Lugoj": (244, 125, 340),
    "Mehadia": (241, 10, 410),
    "Drobeta": (242, 110, 485),
    "Craiova": (160, 290, 485),
    "Rimnicu": (193, 255, 280),
    "Fagaras": (176, 400, 185),
    "Pitesti": (100, 380, 355),
    "Bucharest": (0, 535, 395),
    "Giurgiu": (77, 480, 490),
    "Urziceni": (80, 610, 300),
    "Hirsova": (151, 730, 375),
    "Eforie": (161, 720, 480),
    "Vaslui": (199, 700, 195),
    "Iasi": (226, 640, 100),
    "Neamt": (234, 510, 50),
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
