"""A lead's edits to a PR. Each answers with the PR as it then is, so that the next can follow."""

from collections.abc import Callable

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from annotation.projects.api.base import ProjectView
from evaluation.gold.api import bodies
from evaluation.gold.api.shapes import EditedSerializer, SheetSerializer
from evaluation.gold.edits import defects, labels, linking, retiring
from evaluation.gold.edits.frame import Target
from evaluation.gold.sheet import Sheet

Write = Callable[..., str | None]


class EditView(ProjectView):
    write: Write

    def apply(self, write: Write, body: type[bodies.EditSerializer] | None = None) -> Response:
        data, pk = self.valid(body), self.kwargs["pk"]
        defect_id = write(target=Target(self.project, pk, data.pop("version"), self.user), **data)
        sheet = SheetSerializer(Sheet.read(self.project, pk)).data
        return Response({**sheet, "defect_id": defect_id or data.get("defect_id")})

    @extend_schema(responses=EditedSerializer)
    def post(self, request: Request, slug: str, pk: int) -> Response:
        return self.apply(type(self).write)


class Confirmation(EditView):
    """Confirm the proposed links of one defect, or of the whole PR."""

    serializer_class, write = bodies.ConfirmationSerializer, linking.confirm_links


class Merge(EditView):
    """Make two defects one. If only one of them is listed, that one remains."""

    serializer_class, write = bodies.MergeSerializer, linking.merge_defects


class Split(EditView):
    """Make a new defect of some of one defect's comments."""

    serializer_class, write = bodies.SplitSerializer, linking.split_defect


class Move(EditView):
    """Tie a P or an H to another defect."""

    serializer_class, write = bodies.MoveSerializer, linking.move_comment


class Defects(EditView):
    """Add a defect that every reviewer missed."""

    serializer_class, write = bodies.NewDefectSerializer, defects.add_defect

    @extend_schema(request=bodies.DefectChangeSerializer, responses=EditedSerializer)
    def patch(self, request: Request, slug: str, pk: int) -> Response:
        """Change the given fields. Null leaves one to the defect's P comments, unless it is listed."""
        return self.apply(defects.change_defect, bodies.DefectChangeSerializer)


class Verification(EditView):
    """Record a defect's minimal reproduction."""

    serializer_class, write = bodies.VerificationSerializer, defects.verify_defect


class Withdrawal(EditView):
    """No failure can be observed: the defect stops counting, and its Ps count as Hs."""

    serializer_class, write = bodies.DefectReasonSerializer, defects.withdraw_defect


class Reopening(EditView):
    """Take back a verification or a withdrawal."""

    serializer_class, write = bodies.DefectReasonSerializer, defects.reopen_defect


class Correction(EditView):
    """Correct a gold label."""

    serializer_class, write = bodies.CorrectionSerializer, labels.correct_label


class Retirement(EditView):
    """Leave the PR out of new releases."""

    serializer_class, write = bodies.RetirementSerializer, retiring.retire_pull


class Reinstatement(EditView):
    """Let a retired PR into new releases again."""

    serializer_class, write = bodies.EditSerializer, retiring.reinstate_pull
