"""Each check of the sweep finds a fault that is put into a sound page."""

PAGE = """
<img src="/nothing.png">
<button aria-label="Send">Go on</button>
<p class="faint-in-the-dark">Faint</p>
<p class="wide">Wide</p>
<p class="tight">Cut short</p>
<p class="moving">Moving</p>
<div class="bar"></div>
<svg role="img" aria-label="Pale" width="99" height="30"><text y="20">A</text><line x2="9"/></svg>
"""
STYLE = """
@media (prefers-color-scheme: dark) { .faint-in-the-dark { color: #444; } }
@media (max-width: 330px) { .wide { width: 400px; } }
.tight { width: 2rem; overflow: hidden; white-space: nowrap; }
.moving { transition: color 1s; }
@media (max-height: 400px) { .bar { position: fixed; inset: 0 0 20%; } }
svg * { fill: #ccc; stroke: #ccc; }
"""
SPOIL = """([html, css]) => {
    document.querySelector("main").insertAdjacentHTML("afterbegin", html);
    document.styleSheets[0].insertRule(`@media all {${css}}`, document.styleSheets[0].rules.length);
}"""
FOUND = (
    "image-alt",
    "label-content-name-mismatch",
    "dark, rules: color-contrast",
    "320 px, light, fit: scrolls sideways",
    "clips its text",
    "moves",
    "640 px, light, bars: bars cover",
    "the focus is covered",
    "faint text",
    "faint shape",
    "has no table",
)


def test_it_finds_each_kind_of_fault(page, inspect):
    page.goto("/sign-in")
    inspect(page)
    assert not inspect.faults
    page.evaluate(SPOIL, [PAGE, STYLE])
    inspect(page)
    assert [fault for fault in FOUND if fault not in inspect.report()] == []


def test_a_page_that_is_only_passed_through_does_not_count(page, inspect):
    page.goto("/sign-in")
    page.goto("/sign-up")
    inspect(page)
    assert {"accounts/sign_up.html", "base.html", "forms.html"} <= inspect.judged
    assert "accounts/sign_in.html" not in inspect.judged
