"""A project from `featurelift new`, under `preview`."""

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.helpers import edit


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
            link.click()
            page.locator("textarea").fill("volts * milliamps")
            expect(page.locator("[data-part='verdict']")).to_contain_text("Решено!")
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
