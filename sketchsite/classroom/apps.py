from functools import partial

from django.apps import AppConfig


class ClassroomConfig(AppConfig):
    name = "sketchsite.classroom"

    def ready(self) -> None:
        import sketchsite.classroom.seats  # noqa: F401  (its receivers)
        from sketchsite.boards.bars import COPYING_BARS, PAGING_BARS, RUNNING_BARS, SHARING_BARS, WITHHELD
        from sketchsite.classroom.bars import COPIES_IN_EXERCISE, bar_in_class, bar_in_exercise

        for bars, what in ((SHARING_BARS, "be shared"), (COPYING_BARS, "be copied"), (PAGING_BARS, "have more pages")):
            bars.append(partial(bar_in_class, what=what))
        RUNNING_BARS.append(bar_in_exercise)
        WITHHELD[COPIES_IN_EXERCISE] = "This board is put away until the exercise in its class has ended."
