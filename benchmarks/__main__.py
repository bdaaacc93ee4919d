"""Print the benchmarks as Markdown tables: `python -m benchmarks [TOPIC...] [--quick]`."""

import argparse
import importlib
import os
import warnings

TOPICS = [
    "peers",
    "thin",
    "kinds",
    "labels",
    "analysis",
    "release",
    "mixing",
    "reading",
    "triads",
    "disruption",
    "method",
    "preferences",
    "scale",
    "interface",
    "building",
]


def figure(value):
    return "" if value is None else f"{value:.3g}"


def main():
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("topics", nargs="*", metavar="TOPIC", help=", ".join(TOPICS))
    parser.add_argument("--quick", action="store_true", help="use a tenth of the paper's size")
    args = parser.parse_args()
    if unknown := set(args.topics) - set(TOPICS):
        parser.error(f"unknown topics {sorted(unknown)}; choose from {TOPICS}")
    os.environ["OMP_NUM_THREADS"] = "1"  # igraph reads this on import
    os.environ["TQDM_DISABLE"] = "1"
    warnings.filterwarnings("ignore", "Left out")
    for topic in args.topics or TOPICS:
        print(f"\n## {topic}\n")
        print("| task | network | ours (s) | against | theirs (s) | ratio | target | note |")
        print("| --- | --- | --: | --- | --: | --: | --- | --- |")
        for row in importlib.import_module(f"benchmarks.{topic}").rows(args.quick):
            ratio = f"{row['theirs'] / row['ours']:.3g}x" if row["theirs"] else ""
            cells = [row["task"], row["network"], figure(row["ours"]), row["peer"]]
            cells += [figure(row["theirs"]), ratio, row["target"], row["note"]]
            print(f"| {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
