"""Hold a ranking of every opener against a published list.

Run `python -m benchmarks.every_opener RANKING PUBLISHED`. RANKING is what `rank --all --json` prints,
and each line of PUBLISHED has an opener first and its total last.
"""

import argparse
import json
import sys
from pathlib import Path


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("ranking", "published"):
        parser.add_argument(name, type=lambda path: Path(path).read_text(encoding="utf-8"))
    given = parser.parse_args()
    ours = {opener["word"]: opener["total"] for opener in json.loads(given.ranking)["openers"]}
    theirs = {fields[0]: int(fields[-1]) for fields in map(str.split, given.published.splitlines()) if fields}
    differing = sorted(word for word in ours | theirs if ours.get(word) != theirs.get(word))
    for word in differing:
        print(f"{word}: {ours.get(word)} here, {theirs.get(word)} published")
    print(f"{len(ours | theirs) - len(differing):,} openers agree, and {len(differing):,} differ.")
    sys.exit(bool(differing))


if __name__ == "__main__":
    main()
