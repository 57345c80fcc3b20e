from django.apps import AppConfig


class ClassroomConfig(AppConfig):
    name = "sketchsite.classroom"

    def ready(self) -> None:
        import sketchsite.classroom.seats  # noqa: F401  (its receivers)
        from sketchsite.boards.bars import RUNNING_BARS, SHARING_BARS, WITHHELD
        from sketchsite.classroom.bars import COPIES_IN_EXERCISE, bar_in_class, bar_in_exercise

        SHARING_BARS.append(bar_in_class)
        RUNNING_BARS.append(bar_in_exercise)
        WITHHELD[COPIES_IN_EXERCISE] = "This board is put away until the exercise in its class has ended."
