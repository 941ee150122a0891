import pytest


def problem(init="(ontable A) (on B A) (ontable C)", goal="(on A B)", objects="A B C"):
    return f"(define (problem p) (:domain blocks)\n(:objects {objects})\n(:init {init})\n(:goal {goal}))"


@pytest.mark.parametrize(
    "text",
    [
        problem(),
        problem().upper(),
        "; a comment (\n" + problem("(ON-TABLE a) (On b A) (on-table c) (clear b) (arm-empty)", "(and (on a b))"),
        problem(objects="A B - block C - Block"),
        problem("(on A table) (on B A) (on C Table) (block A) (clear table)", objects="A B C table"),
    ],
)
def test_a_block_without_a_support_in_the_goal_may_end_anywhere(opened, text):
    blocks = opened(text).file.problem
    assert (blocks.start, blocks.goal) == ((("A", "B"), ("C",)), (("B", "A"), ("C",)))
    assert set(blocks.anywhere) == {"B", "C"}


def test_a_full_goal_leaves_nothing_loose(opened):
    assert not opened(problem(goal="(and (ontable C) (on B C) (on A B) (clear A))")).file.problem.anywhere


@pytest.mark.parametrize(
    ("text", "code", "line"),
    [
        ("(define (domain blocks))", "pddl-domain", None),
        ("(define (problem p))", "pddl-section", None),
        (problem()[:-1], "file-ends-early", 4),
        (problem(goal="(on A Z)"), "pddl-undeclared", 4),
        (problem(goal="(or (on A B) (on B A))"), "pddl-unsupported", 4),
        (problem(goal="(and (on A B) (on B A))"), "pddl-circle", None),
        (problem(goal="(and (on A B) (on C B))"), "pddl-two-loads", 4),
        (problem(goal="(and (on A B) (ontable A))"), "pddl-two-supports", 4),
        (problem(goal="(clear A)"), "pddl-clear", 4),
        (problem("(ontable A) (on B A) (holding C)"), "pddl-unsupported", 3),
        (problem("(ontable A) (on B A)"), "pddl-unplaced", None),
    ],
)
def test_refusals(refused, text, code, line):
    assert refused(text) == (code, line)


@pytest.mark.parametrize(
    ("objects", "facts"),
    [
        ("a b - block r - robot t - table", "(handempty r) (on a t) (clear t)"),
        ("r - hand a b - cube", "(ontable a)"),
        ("a b r t", "(block a) (block b) (robot r) (table t) (on a t)"),
        ("a b r", "(handempty r) (ontable a)"),
    ],
)
def test_objects_that_are_no_blocks_stay_out(opened, objects, facts):
    text = f"(define (problem p) (:objects {objects}) (:init {facts} (on b a)) (:goal (on a b)))"
    assert opened(text).file.problem.start == (("a", "b"),)
