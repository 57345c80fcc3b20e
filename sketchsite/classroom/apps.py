from django.apps import AppConfig


class ClassroomConfig(AppConfig):
    name = "sketchsite.classroom"

    def ready(self) -> None:
        from sketchsite.boards.bars import RUNNING_BARS, SHARING_BARS
        from sketchsite.classroom.bars import bar_in_class, bar_in_exercise

        SHARING_BARS.append(bar_in_class)
        RUNNING_BARS.append(bar_in_exercise)
