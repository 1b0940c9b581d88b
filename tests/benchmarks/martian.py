"""Martian's Code Review Bench as a labelled data set. Its verdicts are model-labelled."""

from collections import defaultdict
from itertools import product

from msgspec.structs import replace

from annotation.corpus.formats import folder_files, read_dataset
from evaluation.scoring import Settings
from evaluation.scoring.matcher.evidence import weigh
from evaluation.scoring.matcher.text import decide
from evaluation.scoring.matcher.trials import trials
from evaluation.scoring.scope import select

OPUS = "anthropic_claude-opus-4-5-20251101"
SETTINGS = Settings(min_severity="info")
# Which labels of other reviewers the matcher is shown.
COLD, TWO, WARM, UNFOUND = "none", "two reviewers", "eleven reviewers", "eleven, without their hits"


def judges(data):
    return sorted(folder.name for folder in (data / "martian/results").iterdir())


def matches(comment):
    """The defects that the judge says it found. A few comments have two."""
    return comment.extra["martian_matches"]


def labelled_martian(data, judge=OPUS):
    """A comment that the judge matched is a P on its first defect, and any other an F."""
    folders = data / "martian/golden_comments", data / "martian/results" / judge
    dataset = read_dataset(
        comments=[f for path in folders for f in folder_files(path)["comments"]], format="martian"
    )
    dataset.comments = [
        replace(c, label="P", defect_id=min(matches(c))) if matches(c) else replace(c, label="F")
        for c in dataset.comments
    ]
    return dataset


class Bench:
    """One judge's verdicts, with the evidence for each run and PR weighed once."""

    def __init__(self, data, judge):
        self.dataset = labelled_martian(data, judge)
        self.runs = sorted(run.reviewer for run in self.dataset.runs)
        self.repository = {
            pr.pr_id: pr.repository_name.rpartition("/")[2].split("-")[0] for pr in self.dataset.prs
        }
        self.found = defaultdict(set)
        for c in self.dataset.comments:
            self.found[c.reviewer].update((c.pr_id, defect_id) for defect_id in matches(c))
        self.weighed = defaultdict(dict)

    def shown(self, mode, run, labelled):
        following = [self.runs[(self.runs.index(run) + n) % len(self.runs)] for n in (1, 2)]
        return {
            COLD: [],
            TWO: [c for c in labelled if c.comment.reviewer in following],
            WARM: labelled,
            UNFOUND: [c for c in labelled if c.label != "P"],
        }[mode]

    def trials(self, mode, parameters):
        """`parameters` are by repository. The truth is the judge's, even for a comment on two defects."""

        def classify(asked):
            key = run, pr_id = asked.comments[0].reviewer, asked.pr.pr_id
            if key not in self.weighed[mode]:
                asked = replace(asked, labelled=self.shown(mode, run, asked.labelled))
                self.weighed[mode][key] = asked, weigh(asked)
            return decide(*self.weighed[mode][key], parameters[self.repository[pr_id]])

        tried = list(trials(self.dataset, list(select(self.dataset).cases.values()), SETTINGS, classify))
        for trial in tried:
            trial.found = self.found[trial.run]
            trial.found_by_others = {key for run in self.runs if run != trial.run for key in self.found[run]}
            trial.comments = [
                (
                    replace(true, defect_id=guess.defect_id)
                    if guess.defect_id in matches(true.comment)
                    else true,
                    guess,
                )
                for true, guess in trial.comments
            ]
        return tried

    def everywhere(self, parameters):
        return dict.fromkeys(self.repository.values(), parameters)

    def verdicts(self, mode, parameters):
        """By repository, whether the judge and whether the matcher credits each run with each defect."""
        if not self.weighed[mode]:
            self.trials(mode, self.everywhere(parameters))
        credited = {
            (run, pr_id, estimate.defect_id)
            for (run, pr_id), question in self.weighed[mode].items()
            for estimate in decide(*question, parameters)
        }
        pairs = defaultdict(list)
        for run, d in product(self.runs, self.dataset.defects):
            key = d.pr_id, d.defect_id
            pairs[self.repository[d.pr_id]].append((key in self.found[run], (run, *key) in credited))
        return pairs
