"""A class for the wall, and what the wall shows of it, in any browser."""

from tests.classes import join, start_class
from tests.client import Visitor, circle

SHOWN_BOARDS = """() => {
    const shown = {};
    for (const tile of document.querySelectorAll(".tile")) {
        const box = tile.querySelector("a").getBoundingClientRect();
        if (box.bottom < 0 || box.top > innerHeight) continue;
        const context = new OffscreenCanvas(box.width, box.height).getContext("2d");
        for (const strip of document.querySelectorAll("#tiles canvas")) {
            const { x, y, width, height } = strip.getBoundingClientRect();
            if (y < box.bottom && y + height > box.y) context.drawImage(strip, x - box.x, y - box.y, width, height);
        }
        const pixels = new Uint32Array(context.getImageData(0, 0, box.width, box.height).data.buffer);
        shown[tile.querySelector("b").textContent] = pixels.filter(Boolean).length;
    }
    return shown;
}"""
"""How many pixels have paint on them in each tile that is in view, by the student's name."""


class Lesson:
    def __init__(self, teacher):
        self.teacher, self._students = teacher, {}
        self.home, self._code = start_class(teacher)
        self.wall = f"{teacher.url}{self.home}wall/"

    def admit(self, *names):
        for name in names:
            self._students[name] = Visitor(self.teacher.url)
            join(self._students[name], self._code, name)

    def draw(self, name, x=100):
        """Adds a node to a student's board."""
        student = self._students[name]
        with student.connect(student.board(f"{self.home}work/")) as pen:
            pen.state()
            pen.draw(circle(x, 100))
