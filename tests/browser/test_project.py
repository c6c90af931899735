"""A project from `featurelift new`, under `preview`."""

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.helpers import edit

# Notes each text that the plane draws and, for the upright axis's ticks, where it starts.
WATCH_TEXTS = """
window.texts = {};
const { fillText } = CanvasRenderingContext2D.prototype;
CanvasRenderingContext2D.prototype.fillText = function (text, x, y) {
  if (this.canvas.dataset.part === "points")
    texts[text] = this.textAlign === "right" ? x - this.measureText(text).width : null;
  fillText.call(this, text, x, y);
};
"""
BROKEN_TOKENS = """codes => codes.flatMap(code => {
  const walker = document.createTreeWalker(code, NodeFilter.SHOW_TEXT), broken = [];
  while (walker.nextNode()) for (const token of walker.currentNode.data.matchAll(/\\S+/g)) {
    const range = new Range();
    range.setStart(walker.currentNode, token.index);
    range.setEnd(walker.currentNode, token.index + token[0].length);
    if (range.getClientRects().length > 1) broken.push(token[0]);
  }
  return broken;
})"""


def assert_well_laid_out(page):
    title, heading = (page.locator(f"main {tag}").first.bounding_box() for tag in ("h1", "h2"))
    assert heading["y"] - title["y"] - title["height"] > 30
    page.get_by_text("Что можно писать?").click()
    assert page.locator(".play-code").evaluate_all(BROKEN_TOKENS) == []
    texts = page.evaluate("texts")
    assert {"Напряжение, В", "Ток, мА"} <= texts.keys()
    assert min(filter(None, texts.values())) >= 18  # the name ends at 14


def test_the_starter_is_solved_and_follows_its_author(open_page, command, tmp_path):
    project = tmp_path / "course"
    command("new", project)
    with command("preview", "--port=0", wait=False, cwd=project) as preview:
        try:
            address = preview.stdout.readline().split()[1]
            page = open_page(address, locale="ru", viewport={"width": 390, "height": 844})
            link = page.locator("main").get_by_role("link", name="Сгорит или нет?")
            expect(link).to_be_visible()
            assert Axe().run(page).response["violations"] == []
            page.add_init_script(WATCH_TEXTS)
            link.click()
            page.locator("textarea").fill("volts * milliamps")
            expect(page.locator("[data-part='verdict']")).to_contain_text("Решено!")
            expect(page.locator(".play-legend")).to_contain_text("Выдержал Сгорел")
            expect(page.locator("[data-part='rule']")).to_contain_text("«Сгорел»")
            assert_well_laid_out(page)
            assert page.evaluate("document.documentElement.scrollWidth") <= 390
            assert Axe().run(page).response["violations"] == []

            edit(project / "src/resistors.py", "len(table)", "len(tabel)")
            error = page.locator("#preview-error")
            expect(error).to_contain_text("NameError", timeout=60_000)
            expect(error).to_contain_text("resistors.py:")
            (project / "src/helper.py").write_text("ROWS = 987\n")
            edit(project / "src/resistors.py", "len(tabel)", "__import__('helper').ROWS")
            expect(page.locator("main")).to_contain_text("Всего их 987", timeout=60_000)
            page.close()
        finally:
            preview.terminate()
