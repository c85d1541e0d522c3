"""Within `app`, imports run one way too. import-linter cannot tell its pages from its logic."""

import grimp
import pytest

# Each area's logic may import from the lines below its own.
LAYERS = [
    "cli",
    "server",
    "demo housekeeping",
    "exports insight notes",
    "marks paper practice rosters",
    "assessments",
    "attempts courses printing explorer",
    "accounts database limits quizzes rendering",
    "layout models",
    "assets logs refusal",
]
DEPTH = {area: depth for depth, line in enumerate(LAYERS) for area in line.split()}


@pytest.fixture(scope="module")
def imports():
    graph = grimp.build_graph("app", include_external_packages=True, cache_dir=None)
    web = set().union(*map(graph.find_downstream_modules, ("flask", "wtforms")))
    return [
        (importer, imported, importer in web)
        for importer in sorted(graph.find_descendants("app"))
        for imported in sorted(graph.find_modules_directly_imported_by(importer))
        if imported.startswith("app.")
    ]


def area(module):
    return module.split(".")[1]


def test_logic_imports_only_from_lower_layers(imports):
    between = [(a, b) for a, b, is_web in imports if not is_web and area(a) != area(b)]
    assert len(between) > 100
    assert [(a, b) for a, b in between if DEPTH[area(a)] >= DEPTH[area(b)]] == []


def test_nothing_imports_a_view(imports):
    assert [(a, b) for a, b, _ in imports if b.endswith("views")] == []
