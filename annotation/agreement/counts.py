"""Everything that is counted about first answers, as JSON that can be added and subtracted."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from itertools import combinations

from annotation.agreement.statistics import Sums
from annotation.vocabulary import LABELS

Table = Counter[tuple[str, str]]


def letters_of(labels: Iterable[str]) -> str:
    return "".join(sorted(labels, key="".join(LABELS).index))


class Counts:
    """Each part counts keys of words that are separated by spaces."""

    def __init__(self, stored: Mapping[str, Mapping[str, int]] | None = None) -> None:
        self.parts: defaultdict[str, Counter[str]] = defaultdict(Counter)
        self.parts.update({name: Counter(part) for name, part in (stored or {}).items()})

    def add(self, other: Counts, times: int = 1) -> None:
        for name, part in other.parts.items():
            self.parts[name].update({key: times * count for key, count in part.items()})

    def stored(self) -> dict[str, dict[str, int]]:
        return {name: dict(+part) for name, part in self.parts.items()}

    def count_comment(self, labels: Mapping[int, str], final: str) -> None:
        """`labels` is by user id."""
        self.count_ending(letters_of(labels.values()), final)
        for user, label in labels.items():
            self.count_answer(user, label, final)
        for a, b in combinations(sorted(labels), 2):
            self.parts["pairs"][f"{a} {b} {labels[a]} {labels[b]}"] += 1

    def count_ending(self, letters: str, final: str) -> None:
        self.parts["comments"][f"{letters} {final}"] += 1

    def count_answer(self, user: int, label: str, final: str) -> None:
        self.parts["finals"][f"{user} {label} {final}"] += 1

    def count_time(self, user: int, seconds: float) -> None:
        """Longer times are rounded more, which keeps the histogram small."""
        step = 1 if seconds < 60 else 10 if seconds < 600 else 120
        self.parts["seconds"][f"{user} {round(min(seconds, 3600) / step) * step}"] += 1

    def count_skip(self, user: int) -> None:
        self.parts["skips"][str(user)] += 1

    def comments(self) -> Table:
        """By first labels and final label."""
        return Counter({(key[:-2], key[-1]): count for key, count in self.parts["comments"].items()})

    def sums(self) -> Sums:
        by_letters: Counter[str] = Counter()
        for (letters, _), count in self.comments().items():
            by_letters[letters] += count
        return Sums.of(by_letters)

    def finals(self) -> defaultdict[int, Table]:
        """For each person, by their label and the final one."""
        return defaultdict(Counter, {int(user): table for user, table in self._tables("finals").items()})

    def pairs(self) -> dict[tuple[int, ...], Table]:
        """For each two people, by the label of each."""
        return {tuple(map(int, users.split())): table for users, table in self._tables("pairs").items()}

    def seconds(self) -> defaultdict[int, dict[int, int]]:
        """For each person, how many answers took how long."""
        found: defaultdict[int, dict[int, int]] = defaultdict(dict)
        for key, count in self.parts["seconds"].items():
            user, seconds = map(int, key.split())
            found[user][seconds] = count
        return found

    def skips(self) -> Counter[int]:
        return Counter({int(user): count for user, count in self.parts["skips"].items()})

    def _tables(self, name: str) -> dict[str, Table]:
        found: defaultdict[str, Table] = defaultdict(Counter)
        for key, count in self.parts[name].items():
            whose, a, b = key.rsplit(" ", 2)
            found[whose][a, b] = count
        return found
