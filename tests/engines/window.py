"""A page driven through WebDriver, whose pointer events come through the browser itself."""

from selenium.common import StaleElementReferenceException
from selenium.webdriver import ActionChains
from selenium.webdriver.common.by import By
from selenium.webdriver.support.ui import WebDriverWait

PATIENCE_SECONDS = 90


class Window:
    def __init__(self, driver):
        self.driver = driver

    @property
    def board_id(self):
        return self.driver.execute_script("return JSON.parse(document.getElementById('config').textContent).id")

    def visit(self, url):
        self.driver.get(url)
        return self

    def texts(self, selector):
        script = "return [...document.querySelectorAll(arguments[0])].map((each) => each.textContent.trim())"
        return self.driver.execute_script(script, selector)

    def until(self, selector, condition):
        """Waits until the texts of the matching elements meet the condition."""
        wait = WebDriverWait(self.driver, PATIENCE_SECONDS, 0.1, [StaleElementReferenceException])
        try:
            wait.until(lambda _: condition(self.texts(selector)))
        except Exception as error:
            error.add_note(f"{selector} holds {self.texts(selector)}")
            raise
        return self

    def says(self, status):
        return self.until("#status", lambda texts: texts == [status])

    def shows(self, words, selector="body"):
        return self.until(selector, lambda texts: any(words in text for text in texts))

    def shows_matrix(self, rows):
        cells = [cell for row in rows for cell in row]
        return self.until("[aria-label='Adjacency matrix'] tbody td", lambda texts: texts == cells)

    def press(self, name):
        named = f"normalize-space() = '{name}' or @aria-label = '{name}'"
        self.driver.find_element(By.XPATH, f"//button[{named}]").click()
        return self

    def draw(self, *strokes, lift=True):
        corner, chain = self.driver.find_element(By.ID, "canvas").rect, ActionChains(self.driver, duration=0)
        pointer = chain.w3c_actions.pointer_action
        for stroke in strokes:
            for index, (x, y) in enumerate(stroke):
                pointer.move_to_location(round(corner["x"] + x), round(corner["y"] + y))
                if not index:
                    pointer.pointer_down()
            if lift:
                pointer.pointer_up()
        chain.perform()
        return self
