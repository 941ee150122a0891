"""How often a planted bug is named, and how long a class takes to mark: `python -m tests.benchmarks.causes [SEEDS]`."""

import random
import sys
import time
from collections import Counter

from search.kinds import problem_from_json
from search.methods.method import Method
from search.practice.check import check_answer
from tests.search.student_programs import PROGRAMS, printed, seeded_case

FINDINGS = ("no effect", "named alone", "among several", "can't tell", "wrong cause")


def finding(verdict, cause):
    if verdict.right:
        return "no effect"
    if cause in verdict.causes:
        return "named alone" if verdict.causes == [cause] else "among several"
    return "wrong cause" if verdict.causes else "can't tell"


def timed(data, algorithm, text):
    began = time.process_time()
    return check_answer(problem_from_json(data), Method(algorithm), text), time.process_time() - began


def slipped(text, rng):
    """With one line left out, or two exchanged."""
    lines = text.split("\n")
    at = rng.randrange(1, len(lines) - 2)
    lines[at : at + 2] = rng.choice([lines[at + 1 : at + 2], lines[at : at + 2][::-1]])
    return "\n".join(lines)


def main(seeds):
    for with_values in (True, False):
        print(
            f"\n{'with values' if with_values else 'states alone':26}", *(f"{name:>14}" for name in (*FINDINGS, "ms"))
        )
        for name, (where, algorithm, cause, program) in PROGRAMS.items():
            findings, seconds = Counter(), 0
            for data, given in (seeded_case(where, seed) for seed in range(seeds)):
                verdict, spent = timed(data, algorithm, printed(program(given), with_values))
                findings[finding(verdict, cause)] += 1
                seconds += spent
            print(f"{name:26}", *(f"{findings[each]:14}" for each in FINDINGS), f"{1000 * seconds / seeds:14.1f}")
        for name in ("right A*", "right A* on a graph"):
            where, algorithm, _, program = PROGRAMS[name]
            causes, seconds = Counter(), 0
            for seed in range(seeds):
                data, given = seeded_case(where, seed)
                text = printed(program(given), with_values)
                if text.count("\n") > 2:
                    verdict, spent = timed(data, algorithm, slipped(text, random.Random(seed)))
                    causes[" + ".join(verdict.causes) or "none"] += 1
                    seconds += spent
            print(f"{name}, one slip by hand: {dict(causes)}, {1000 * seconds / seeds:.1f} ms")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 100)
