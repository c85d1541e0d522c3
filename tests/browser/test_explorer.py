import re

from playwright.sync_api import expect


def shape(page, ref):
    return page.locator(f'.drawing [data-ref="{ref}"]').first


def marked(mark):
    return "data-marks", re.compile(mark)


def test_two_searches_step_together_and_the_address_keeps_their_state(page, open_browser):
    page.goto("/")
    page.get_by_role("link", name="Explore", exact=True).click()
    page.get_by_role("link", name="Romania").click()
    page.get_by_label("Beside it").select_option("beam")
    page.locator("#b-width").fill("1")
    expect(page.locator(".lane h2")).to_have_text(["A*", "Beam search, width 1"])
    expect(page.locator("#a-width")).to_be_hidden()
    page.get_by_role("button", name="Forward").click()
    page.keyboard.press("ArrowRight")
    page.wait_for_url(re.compile("#step=3"))

    shared = open_browser()
    shared.goto(page.url)
    for lane, road in zip(
        shared.locator(".lane").all(), ("Rimnicu-Sibiu", "Sibiu-Fagaras"), strict=True
    ):
        expect(shape(lane, road)).to_have_attribute(*marked("path"))
    expect(shared.locator(".position")).to_have_text(["Step 3 of 6", "Step 3 of 4"])


def test_editing_an_h_and_a_cost_changes_the_verdicts_and_the_search(page):
    page.goto("/explore/graph?example=inconsistent")
    page.get_by_role("button", name="Change h(A)").press("Enter")
    page.keyboard.press("ArrowUp")
    expect(page.locator(".verdicts")).to_contain_text("not admissible: h(A) = 7 > h*(A) = 6")
    page.keyboard.press("Escape")
    expect(page.get_by_role("button", name="Change h(A): A 7")).to_be_focused()
    shape(page, "A-C").locator("text").click()
    page.keyboard.type("10")
    expect(page.locator(".outcome")).to_contain_text("S → B → C → G costs 9")
    expect(page.locator(".verdicts")).to_contain_text("h is admissible")
    page.keyboard.press("Enter")
    page.keyboard.press("End")
    expect(shape(page, "B-C")).to_have_attribute(*marked("path"))


def test_a_pasted_list_is_drawn_and_a_bad_line_is_named(page):
    page.goto("/explore/graph")
    page.get_by_label("Edge list").fill("from\tto\tcost\nS\tRed Deer\t3\nRed Deer\tG\t4")
    expect(page.locator(".outcome")).to_contain_text("S → Red Deer → G costs 7")
    page.get_by_label("Edge list").fill("S A 3\nA G x")
    expect(page.locator("#problem")).to_contain_text("Line 2")
    expect(page.get_by_label("Edge list")).to_have_value("S A 3\nA G x")


def test_a_busy_server_is_asked_again(page):
    page.goto("/explore/graph?example=romania")
    page.route("**/explore/graph?*", lambda route: route.fulfill(status=429), times=1)
    page.get_by_label("Search", exact=True).select_option("greedy")
    expect(page.locator(".outcome")).to_contain_text("costs 450")
    expect(page.locator("#problem p")).to_have_count(0)


def test_landscape(page):
    page.goto("/explore/landscape?text=1 5 2 3 9")
    expect(page.locator(".outcome")).to_contain_text("B (5), below")
    shape(page, "D").locator("rect").click()
    expect(page.locator(".outcome")).to_contain_text("E (9), the global maximum")
    page.get_by_label("Search").select_option("annealing")
    page.get_by_label("First temperature").press("Home")
    expect(page.locator(".outcome")).to_contain_text("0 of them downhill")


def test_maze(page):
    page.goto("/explore/maze?text=S.G%0A...")
    expect(page.locator(".outcome")).to_contain_text(["2 moves"] * 4)
    shape(page, "B1").press("Enter")
    expect(page.locator(".outcome")).to_contain_text(["4 moves"] * 4)
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(page.locator(".outcome")).to_contain_text(["No path"] * 4)
    expect(shape(page, "A1")).to_have_attribute(*marked("done"))
    shape(page, "C1").click()
    shape(page, "A2").click()
    expect(page.get_by_label("Maze", exact=True)).to_have_value("S#.\nG#.")


def test_on_a_phone_a_mazes_cells_fit_a_finger_and_its_goal_is_in_view(open_browser):
    page = open_browser(viewport={"width": 360, "height": 740})
    page.goto("/explore/maze?example=trap&shown=astar")
    expect(page.locator(".frame")).to_be_visible()
    goal = shape(page, "N5").bounding_box()
    assert min(goal["width"], goal["height"]) >= 24
    assert goal["x"] + goal["width"] <= 360


def test_puzzle(page):
    page.goto("/explore/puzzle?text=120 345 678")
    values = page.locator(".player dd")
    expect(values).to_have_text(["2", "2", "2"])
    page.get_by_role("button", name="Slide tile 5").click()
    expect(values).to_have_text(["3", "3", "3"])
    page.get_by_role("button", name="Forward").click()
    page.get_by_role("button", name="Slide tile 2").click()
    expect(page.get_by_label("Board", exact=True)).to_have_value("102 345 678")
    expect(values).to_have_text(["1", "1", "1"])


def test_experiment(page):
    page.goto("/explore/experiment?depth=6&count=2")
    page.get_by_label("Weights on h").fill("3")
    expect(page.get_by_role("rowheader", name="Weighted A*")).to_have_text(["Weighted A*, 3"])
    page.goto("/explore/experiment?depth=16&count=3")
    expect(page.locator(".remarks")).to_contain_text("Means over 3 puzzles", timeout=30_000)


def test_game_tree(page):
    page.goto("/explore/tree#step=10")
    expect(shape(page, "C")).to_contain_text("α = 3, β = ∞")
    page.keyboard.press("End")
    expect(shape(page, "C2")).to_have_attribute(*marked("flagged"))
    page.get_by_role("button", name="Change leaf C1").click()
    page.keyboard.type("9")
    expect(page.locator(".outcome")).to_contain_text("worth 4, by moving to C")
    expect(shape(page, "C2")).to_have_attribute(*marked("done"))


def test_tic_tac_toe(page):
    page.goto("/explore/tictactoe?example=fork")
    expect(shape(page, "3")).to_contain_text("loses")
    page.get_by_role("button", name="Play square 3").click()
    expect(page.get_by_label("Board", exact=True)).to_have_value("X.O .O. X.X")
    expect(shape(page, "7")).to_contain_text("X")
    page.get_by_role("button", name="Play square 4").click()
    expect(page.locator(".outcome")).to_have_text("It ends in a win for X.")


def test_it_works_without_scripts(open_browser):
    page = open_browser(java_script_enabled=False)
    page.goto("/explore/graph")
    page.get_by_label("Edge list").fill("S,A,3\nA,G,4")
    page.get_by_role("button", name="Show").click()
    expect(page.locator(".steps")).to_contain_text("Add S-A-G (f = 7 + 0 = 7)")

    page.goto("/explore/experiment?depth=5&count=3")
    expect(page.get_by_text("Choose “Show” again")).to_be_visible()
    for _ in range(100):
        if page.get_by_text("Means over 3 puzzles").count():
            break
        with page.expect_navigation():
            page.get_by_role("button", name="Show").click()
    expect(page.locator(".remarks")).to_contain_text("Means over 3 puzzles")
