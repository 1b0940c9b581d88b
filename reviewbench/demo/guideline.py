"""The demo team's own rule, and the rulings that it keeps as precedents."""

from annotation import language
from annotation.guideline import precedents, readings, rulings, versions
from annotation.projects.models import Membership

ANCHOR = "## Vague comments"
RULE = (
    "In this shop, a comment about speed is H or P only if it names the input that makes the code slow. "
    "“This could be faster” is S.\n\n"
)
NOTE = "Comments about speed must name the input that makes the code slow. We kept differing on those."
# Words of a scripted ruling, and the rule that it shows.
PRECEDENTS = {
    "A hint needs no cause": "Place, trigger and symptom make a hint, even without the cause.",
    "Landing on a defect is not enough": "Being on the right line does not make a hint.",
    "The advice is harmless": "Harmless advice is still F if the failure that it claims cannot happen.",
    "Wrong output is behaviour": "Any wrong output is a defect, however small.",
}


def add_a_rule(lead: Membership, *, read_by: list[Membership]) -> None:
    text = versions.starting_text(language.ENGLISH).replace(ANCHOR, RULE + ANCHOR)
    versions.revise(member=lead, text=text, note=NOTE, base=1)
    for member in read_by:
        readings.mark_read(member=member, version=2)


def keep_precedents(arbitrator: Membership) -> None:
    for task_id, reason in rulings.standing(arbitrator).values_list("pk", "reason"):
        for words, rule in PRECEDENTS.items():
            if reason.startswith(words):
                precedents.make_precedent(member=arbitrator, task_id=task_id, rule=rule)
