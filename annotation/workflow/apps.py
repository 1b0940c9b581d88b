from django.apps import AppConfig


class WorkflowConfig(AppConfig):
    name = "annotation.workflow"

    def ready(self) -> None:
        from annotation.projects.members import member_changed
        from annotation.workflow.leases import free_after_change

        member_changed.connect(free_after_change)
