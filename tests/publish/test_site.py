"""The built book in headless Chromium: every page, on a desktop and on a phone.

These tests need `make book` first, and `chromium` on the PATH. TNULL_SITE names another site.
"""

import os
import re
import shutil
import sys
from functools import cache, partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread
from urllib.parse import unquote, urljoin, urlsplit

import nbformat
import pytest
from bs4 import BeautifulSoup
from playwright.sync_api import expect, sync_playwright

import tnull_lite
from tnull_lite.publish.sources import chapters, tagged

SITE = Path(os.environ.get("TNULL_SITE", Path(__file__).parents[2] / "_build" / "html"))
CHROMIUM = shutil.which("chromium")
PAGES = sorted(
    name
    for name in (path.relative_to(SITE).as_posix() for path in SITE.rglob("*.html"))
    if not name.startswith("_")
)
CHAPTERS = [name for name in PAGES if name.startswith("notebooks/")]
SCREENS = {"desktop": {"width": 1366, "height": 768}, "phone": {"width": 390, "height": 844}}
SCREENS_AND_PROJECTOR = SCREENS | {"projector": {"width": 1280, "height": 720}}
FLAGS = "gpu quic background-networking component-update sync"

# What is left on a page when TeX, Markdown or MyST was not rendered.
RAW = re.compile(
    r"\\[(\[]|\\[a-zA-Z]{2,}|\$\$|\$[^\s$\d][^$\n]*\$|```|:::|\{[a-z-]+\}`|\*\*\w|\]\([\w./]|^\| ",
    re.MULTILINE,
)
PROSE = """() => {
    const main = (document.querySelector("article") ?? document.body).cloneNode(true);
    const verbatim = "pre, code, script, style, mjx-container, dl.py";
    main.querySelectorAll(verbatim).forEach(element => element.remove());
    return main.textContent;
}"""
# Content that sticks out of the screen, unless it is in a box that scrolls by itself.
STICKS_OUT = """() => [...document.querySelectorAll("article *")].filter(element => {
    for (let box = element.parentElement; box.tagName != "ARTICLE"; box = box.parentElement)
        if (getComputedStyle(box).overflowX != "visible" || box.matches("mjx-assistive-mml"))
            return false;
    return element.checkVisibility() && element.getBoundingClientRect().right > innerWidth + 1;
}).map(element => element.outerHTML.slice(0, 100))"""
# Tables, formulas and code that hide a part of themselves, and have to be scrolled.
CUT_OFF = """() => [...document.querySelectorAll("article *")].filter(box =>
    box.scrollWidth > box.clientWidth + 2 && box.clientWidth > 1 && box.checkVisibility()
    && getComputedStyle(box).overflowX != "visible" && !box.closest("mjx-assistive-mml, svg")
).map(box => box.textContent.trim().slice(0, 100))"""
# The height on the screen of a figure's smallest labels, which have 9 points at 200 dots an inch.
LABELS = """() => [...document.querySelectorAll(
    ".cell_output img, article figure img, body > section img"
)].filter(image => image.checkVisibility()).map(
    image => [image.alt, 9 / 72 * 200 * image.width / image.naturalWidth]
)"""
# The size on the screen of each text, be it HTML or part of a drawing.
TEXT_SIZES = """root => [...root.querySelectorAll("*")].filter(element =>
    !element.closest("script, mjx-container") && element.checkVisibility()
    && [...element.childNodes].some(node => node.nodeType == Node.TEXT_NODE && node.data.trim())
).map(element => [
    element.textContent,
    parseFloat(getComputedStyle(element).fontSize) * (element.getScreenCTM?.().a ?? 1),
])"""
# For each line of code, where the first letter stands in each row that it takes on the screen.
ROW_STARTS = """lines => lines.map(line => {
    const rows = new Map();
    for (const token of line.querySelectorAll("span:not(.w, .sd)"))
        for (const box of token.getClientRects())
            if (box.width && !rows.has(Math.round(box.top)))
                rows.set(Math.round(box.top), box.left);
    return [...rows.values()];
})"""
TWO_FRAMES = "new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))"

pytestmark = pytest.mark.skipif(
    not ((CHROMIUM and PAGES) or os.environ.get("TNULL_CI")),
    reason="needs chromium and a built book",
)


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *arguments):
        pass


@pytest.fixture(scope="module")
def address():
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(QuietHandler, directory=SITE)) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


@pytest.fixture(scope="module")
def browser():
    assert CHROMIUM, "chromium is not on the PATH"
    with sync_playwright() as playwright:
        flags = ["--no-first-run", *(f"--disable-{flag}" for flag in FLAGS.split())]
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=flags)


@pytest.fixture
def visit(browser, address):
    """Open a page. A script error, a failed request or one to another host fails the test."""
    faults, tabs = [], []

    def refuse(route):
        faults.append(f"request to another host: {route.request.url}")
        route.abort()

    def open_page(name, screen="desktop", theme="light"):
        tab = browser.new_page(viewport=SCREENS_AND_PROJECTOR[screen], color_scheme=theme)
        tabs.append(tab)
        tab.route(re.compile(f"^(?!{re.escape(address)})"), refuse)
        tab.on("pageerror", lambda error: faults.append(f"script error: {error}"))
        tab.on("response", lambda reply: reply.status < 400 or faults.append(reply.url))
        tab.goto(address + name)
        tab.wait_for_selector("main, body > section", state="attached")  # past a redirect
        tab.wait_for_load_state()
        tab.evaluate("async () => { await window.MathJax?.startup?.promise }")
        return tab

    yield open_page
    for tab in tabs:
        tab.close()
    assert not faults


@cache
def parsed(name):
    return BeautifulSoup((SITE / name).read_text(encoding="utf-8"), "html.parser")


def test_the_book_is_built():
    assert {"index.html", "book/claims.html", "slides.html"} <= set(PAGES)
    assert CHAPTERS


@pytest.mark.parametrize("screen", SCREENS)
@pytest.mark.parametrize("name", PAGES)
def test_a_page_renders(visit, name, screen):
    tab = visit(name, screen)
    tab.evaluate("document.querySelectorAll('article details').forEach(e => e.open = true)")
    tab.evaluate(f"async () => {{ await document.fonts.ready; await {TWO_FRAMES} }}")
    tab.evaluate(TWO_FRAMES)
    assert not [raw for raw in RAW.findall(tab.evaluate(PROSE)) if raw not in node_names(name)]
    assert tab.locator("mjx-merror, mjx-mtext[style*='red']").count() == 0
    images = tab.evaluate("[...document.images].map(image => [image.src, image.naturalWidth])")
    assert not [source for source, width in images if not width]
    assert tab.evaluate("document.documentElement.scrollWidth") <= SCREENS[screen]["width"]
    assert not tab.evaluate(STICKS_OUT)
    if screen == "phone":
        assert not tab.evaluate(CUT_OFF)
        assert not smaller(tab.evaluate(LABELS), than=11)


def node_names(page):
    """The nodes' table of a case study. TeX in a paper's title is data, and stays as it is."""
    tables = SITE.glob(f"results/{Path(page).stem}/*/nodes.csv")
    return "".join(table.read_text("utf-8") for table in tables)


def smaller(sizes, than):
    return [(what, size) for what, size in sizes if size < than]


def test_no_page_or_notebook_names_a_folder_of_the_machine_that_built_it():
    folders = [sys.prefix, str(Path(tnull_lite.__file__).parent), "ipykernel_"]
    for path in [*(SITE / name for name in PAGES), *SITE.glob("_sources/**/*.ipynb")]:
        text = path.read_text(encoding="utf-8")
        assert not [folder for folder in folders if folder in text], path


@pytest.mark.parametrize("name", PAGES)
def test_links_lead_somewhere_and_figures_have_alt_text(name):
    broken = []
    for link in {link["href"] for link in parsed(name).select("a[href]")}:
        target = urlsplit(urljoin(name, link))
        path, anchor = unquote(target.path), unquote(target.fragment)
        if not target.scheme and (
            not (SITE / path).is_file() or (anchor and not parsed(path).find(id=anchor))
        ):
            broken.append(link)
    assert not broken
    for image in parsed(name).select("article img, section img"):
        assert " " in image.get("alt", "").strip(), image["src"][:100]  # words, not a file's name


@pytest.mark.parametrize(
    "name", [name for name in PAGES if name.startswith(("notebooks", "cases"))]
)
def test_a_page_offers_its_notebook(name):
    link = parsed(name).select_one(".dropdown-download-buttons a[href$='.ipynb']")
    nbformat.validate(nbformat.read(SITE / urljoin(name, link["href"]), as_version=4))


@pytest.mark.parametrize("screen", SCREENS)
def test_search_finds_a_chapter(visit, screen):
    tab = visit("index.html", screen)
    tab.locator(".search-button__button:visible").first.click()
    tab.keyboard.type("layer")
    tab.keyboard.press("Enter")
    tab.locator("#search-results a[href*='notebooks/null_models.html']").first.click()
    tab.wait_for_url("**/notebooks/null_models.html*")


def test_search_puts_the_glossary_first_for_a_word_of_a_term(visit):
    tab = visit("search.html?q=rescaled")
    tab.locator("#search-results a").first.click()
    tab.wait_for_url("**/glossary.html#*rescal*")
    expect(tab.locator("dt:target")).to_be_in_viewport()


def test_wrapped_code_stays_further_in_than_its_line_starts(visit):
    tab = visit(CHAPTERS[0], "phone")
    tab.evaluate("document.querySelectorAll('article details').forEach(e => e.open = true)")
    starts = tab.locator(".cell_input .line").evaluate_all(ROW_STARTS)
    wrapped = [rows for rows in starts if len(rows) > 1]
    assert wrapped
    assert all(min(rows[1:]) > rows[0] for rows in wrapped)


def test_search_leads_to_a_term_of_the_glossary(visit):
    tab = visit("search.html?q=stub")
    tab.locator("#search-results a[href$='glossary.html#stub']").click()
    tab.wait_for_url("**/glossary.html#stub")
    expect(tab.locator("dt#stub")).to_be_in_viewport()


def test_a_notebook_downloads_from_a_folder_without_a_server(browser):
    with browser.new_page() as tab:
        tab.goto((SITE / CHAPTERS[0]).resolve().as_uri())
        tab.locator(".dropdown-download-buttons > button").hover()
        with tab.expect_download() as started:
            tab.locator(".dropdown-download-buttons a[href$='.ipynb']").click()
        offered = (SITE / "_sources" / CHAPTERS[0]).with_suffix(".ipynb")
        assert started.value.suggested_filename == offered.name
        assert nbformat.read(started.value.path(), 4) == nbformat.read(offered, 4)


def test_the_reference_is_rendered_throughout():
    article = parsed("book/reference.html").article
    assert article.find(id="tnull_lite.chapter.Study")
    fields = " ".join(" ".join(part.get_text().split()) for part in article.select(".field-list"))
    assert "source, target (ndarray) – " in fields
    assert not re.findall(r".{20}(?: -- |\(\w+,\))", fields)
    assert not article.select("dl.property .field-list, dl.attribute .field-list")
    assert len(article.select("table.autosummary a")) >= len(tnull_lite.__all__)


@pytest.mark.parametrize("name", ["book/claims.html", "book/recap.html"])
def test_each_mark_leads_to_the_verdict_that_it_shows(name):
    marks = parsed(name).select(".matrix td .verdict")
    assert marks
    for mark in marks:
        target = urlsplit(urljoin(name, mark.find_parent("a")["href"]))
        assert mark["class"][-1] in parsed(target.path).find(id=target.fragment)["class"]


def test_a_main_claim_on_several_datasets_has_its_figure():
    cases = [parsed(name) for name in PAGES if name.startswith("cases/")]
    for chapter in chapters():
        page = parsed(f"notebooks/{chapter.name}.html")
        anchor = f"claim-{chapter.traits.get('main')}"
        elsewhere = sum(bool(each.find(id=anchor)) for each in [page, *cases]) > 1
        summed_up = any(tagged(cell, "summary") for cell in chapter.notebook.cells)
        assert bool(page.select(".tag_overview img")) == (elsewhere and summed_up), chapter.name


def test_the_phone_menu_leads_to_a_chapter(visit):
    tab = visit("index.html", "phone")
    link = tab.locator(f".bd-docs-nav a[href$='{CHAPTERS[0]}']")
    expect(link).not_to_be_in_viewport()
    tab.locator(".primary-toggle:visible").click()
    link.click()
    tab.wait_for_url(f"**/{CHAPTERS[0]}")


@pytest.mark.parametrize("name", CHAPTERS)
def test_solutions_open_on_request(visit, name):
    solutions = visit(name, "phone").locator("details.solution").all()
    assert solutions
    for solution in solutions:
        content = solution.locator("> :not(summary)").first
        expect(content).to_be_hidden()
        solution.locator("> summary").click()
        expect(content).to_be_visible()


@pytest.mark.parametrize("screen", SCREENS)
def test_the_slider_and_its_button_redraw_the_network(visit, screen):
    player = visit("notebooks/null_models.html", screen).locator(".tnull-player")
    slider = player.locator("input[type=range]")

    def state():
        pictures = [svg.inner_html() for svg in player.locator("svg").all()]
        return pictures, player.locator(".tnull-status").inner_text()

    first = state()
    slider.press("End" if slider.input_value() == slider.get_attribute("min") else "Home")
    slid = state()
    assert slid[0] != first[0]
    assert slid[1] != first[1]
    slider.press("Home")
    before = state()
    player.locator("button").first.click()
    assert state()[0] != before[0]


def test_the_player_draws_what_it_says_and_more_layers_come_closer(visit):
    player = visit("notebooks/null_models.html", "phone").locator(".tnull-player")
    slider, distances, forwards = player.locator("input[type=range]"), [], []
    assert not smaller(player.evaluate(TEXT_SIZES), than=11)
    assert re.search(r"L = 1\b.*CM", slider.get_attribute("aria-valuetext"))
    for _ in range(1 + int(slider.get_attribute("max"))):
        status = player.locator(".tnull-status").inner_text()
        distances.append(float(re.search(r"distance is (\d\.\d+)", status)[1]))
        forwards.append(int(re.search(r"(\d+) citations? of the future", status)[1]))
        assert player.locator("path.forward").count() == forwards[-1]
        slider.press("ArrowRight")
    assert distances == sorted(set(distances), reverse=True)
    assert forwards[0] > forwards[-1] == 0


def test_each_slide_fits_a_projector_and_can_be_read_from_the_back(visit):
    tab = visit("slides.html", "projector")
    heights = tab.locator("body > section").evaluate_all("s => s.map(e => [e.id, e.offsetHeight])")
    assert [slide for slide in heights if slide[1] != 720] == []
    assert not smaller(tab.locator("body").evaluate(TEXT_SIZES), than=20)
    assert not smaller(tab.evaluate(LABELS), than=20)
    assert tab.locator(".tnull-player path.forward").count()


def test_the_lecture_has_all_its_figures_defines_its_terms_and_follows_the_guide():
    deck = parsed("slides.html")
    assert not deck.select(".missing")
    defined = {term.get_text().lower() for term in deck.select("strong")}
    terms = "null model, sample, stub, cm, dcm, layers, lag, exact, tilt, z, p, pagerank, milestone"
    assert defined >= {*terms.split(", "), "identification rate", "rescaled"}
    order = [slide["id"] for slide in deck.select("body > section")]
    rows = parsed("book/teaching.html").select("#one-lecture tbody tr")
    starts = [order.index(urlsplit(row.a["href"]).fragment) for row in rows]
    assert starts == sorted(set(starts))
    assert starts[0] == 1


def test_the_keys_turn_the_slides(visit):
    tab = visit("slides.html")
    slides = tab.locator("body > section")
    for key, shown in [("ArrowRight", 1), ("Space", 2), ("ArrowLeft", 1)]:
        tab.keyboard.press(key)
        expect(slides.nth(shown)).to_be_in_viewport(ratio=0.99)


def test_the_keys_turn_the_slides_after_the_slider(visit):
    tab = visit("slides.html")
    slide = tab.locator("section:has(.tnull-player)")
    slide.locator("input").press("ArrowRight")
    expect(slide.locator("input")).to_have_value("1")
    slide.scroll_into_view_if_needed()
    for key in ("PageDown", "ArrowLeft"):
        tab.keyboard.press(key)
    expect(slide).to_be_in_viewport(ratio=0.99)
    slide.locator("input").click()
    tab.evaluate(TWO_FRAMES)
    tab.keyboard.press("ArrowRight")
    expect(slide).not_to_be_in_viewport(ratio=0.1)


def test_the_player_has_a_y_axis_and_agrees_with_its_slider_after_back(visit):
    tab = visit("notebooks/null_models.html")
    slider = tab.locator(".tnull-player input")
    expect(tab.locator(".tnull-lags")).to_contain_text("20%")
    names = [slider.get_attribute("aria-valuetext")]
    slider.press("ArrowRight")
    names.append(slider.get_attribute("aria-valuetext"))
    tab.goto(urljoin(tab.url, "../book/glossary.html"))
    tab.go_back()
    tab.evaluate(TWO_FRAMES)
    expect(tab.locator(".tnull-status")).to_contain_text(f"{names[int(slider.input_value())]}:")


def test_the_table_of_claims_keeps_its_columns_on_a_phone(visit):
    tab = visit("book/claims.html", "phone")
    tab.evaluate(TWO_FRAMES)
    assert tab.locator("table.matrix").count()
    assert not tab.locator("table.matrix.stacked").count()


@pytest.mark.parametrize("name", CHAPTERS)
def test_figures_keep_their_white_ground_in_the_dark_theme(visit, name):
    tab = visit(name, theme="dark")
    assert tab.evaluate("getComputedStyle(document.body).backgroundColor") != "rgb(255, 255, 255)"
    styles = tab.locator("article img").evaluate_all(
        "all => all.map(e => getComputedStyle(e)).map(s => `${s.backgroundColor} ${s.filter}`)"
    )
    assert set(styles) == {"rgb(255, 255, 255) none"}
