from django.apps import AppConfig


class PracticeConfig(AppConfig):
    name = "annotation.practice"

    def ready(self) -> None:
        from annotation.guideline import rulings
        from annotation.practice import standing
        from annotation.workflow import hooks

        hooks.gates.append(standing.barrier)
        hooks.kept_out.append(standing.newcomers)
        hooks.shown_gold.append(standing.shown_gold)
        rulings.practising.append(standing.pulls_to_come)
