from django.apps import AppConfig
from django.db.models.signals import post_save


class AgreementConfig(AppConfig):
    name = "annotation.agreement"

    def ready(self) -> None:
        from annotation.agreement import mistakes, tallying
        from annotation.workflow import hooks
        from annotation.workflow.models import Verdict

        post_save.connect(tallying.after_verdict, Verdict)
        post_save.connect(mistakes.after_verdict, Verdict)
        hooks.exclusions_changed.connect(tallying.after_exclusion)
