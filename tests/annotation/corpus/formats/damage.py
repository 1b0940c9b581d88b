"""Ways to spoil a good file. `rng` comes from Hypothesis."""

import io
import json
import re
import zipfile

PIECES = [
    *(
        "\0",
        "\r",
        "\n",
        "\t",
        " ",
        '"',
        "'",
        "\\",
        "/",
        ",",
        ";",
        ":",
        "：",
        "`",
        "*",
        "-",
        "+",
        "@",
        ".",
        "=",
    ),
    *(
        "[",
        "]",
        "{",
        "}",
        "<",
        ">",
        "(",
        "\ufeff",
        "\u2028",
        "İ",
        "²",
        "٣",
        "连接",
        "‹",
        "›",
        "0",
        "9",
        "a",
        "a/",
    ),
    *("```\n", "@@ -1,2 +1,2 @@\n", "diff --git ", "--- a\n", "+++ b\n", "\\ No newline", "\\377", "\\ud800"),
    *("<think>", "a.py:1: ", "password=", 'token: "', "://", "a@b.", "-----BEGIN PRIVATE KEY-----\n", "{0}"),
]
VALUES = [
    *(None, True, 0, -1, 1.5, 2**31, 2**64, 1e400, "", " ", "\0", "\ud800", "²", "/", "x" * 5000, "9" * 5000),
    *(
        [],
        {},
        [None],
        [[]],
        [{}],
        {"": None},
        [2, 1],
        "0001-01-01T00:00:00+23:00",
        "9999-12-31T23:59:59-23:00",
    ),
]


def damaged(data, rng):
    if data.startswith(b"PK") and rng.random() < 0.8:
        return _in_a_member(data, rng)
    if rng.random() < 0.7 and (changed := _in_a_value(data, rng)):
        return changed
    for _ in range(rng.randint(1, 4)):
        data = _in_the_bytes(data, rng)
    return data


def _in_the_bytes(data, rng):
    start = rng.randint(0, len(data))
    end = start + rng.choice([0, 0, 0, 1, 1, 5, 50, len(data)])
    if rng.random() < 0.2 and (number := re.compile(rb"\d+").search(data, start)):
        start, end = number.span()
        return data[:start] + rng.choice([b"0", b"-1", b"99", b"1e9", b"9" * 10, b"9" * 5000]) + data[end:]
    pieces = "".join(rng.choices(PIECES, k=rng.randint(1, 2))).encode()
    # A long run shows a pattern whose time grows faster than its text.
    new = rng.choice([b"", pieces, pieces, pieces * 3000, rng.randbytes(2), data[start // 2 :][:200]])
    return data[:start] + new + data[end:]


def _in_a_value(data, rng):
    try:
        root = [json.loads(data)]
    except ValueError:
        return None
    places = list(_places(root))
    for holder, key in rng.choices(places, k=rng.randint(1, 1 + min(len(places) // 30, 10))):
        if isinstance(holder, dict) and rng.random() < 0.3:
            holder.pop(key, None)
        elif isinstance(holder, list) or key in holder:
            old = holder[key]
            if isinstance(old, str) and rng.random() < 0.5:
                holder[key] = _in_the_bytes(old.encode(errors="replace"), rng).decode(errors="replace")
            else:
                holder[key] = rng.choice(VALUES)
    return json.dumps(root[0]).encode()


def _places(holder):
    for key in holder if isinstance(holder, dict) else range(len(holder)):
        if not (
            str(key).endswith("_url") and "pull" not in key
        ):  # most of a forge's response, and never read
            yield holder, key
        if isinstance(holder[key], (dict, list)):
            yield from _places(holder[key])


def _in_a_member(data, rng):
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(out := io.BytesIO(), "w") as new:
        names = old.namelist()
        chosen = rng.choice([*names, *[name for name in names if "sheet" in name or "Strings" in name] * 5])
        for name in names:
            new.writestr(name, _in_the_bytes(old.read(name), rng) if name == chosen else old.read(name))
    return out.getvalue()
