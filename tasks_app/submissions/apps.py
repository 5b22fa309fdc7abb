from django.apps import AppConfig


class SubmissionsConfig(AppConfig):
    name = "tasks_app.submissions"

    def ready(self) -> None:
        from tasks_app.submissions import removal  # noqa: F401  # connects its receivers
