"""Plant small faults one at a time, and count how many of them the tests catch.

The faults are mutmut's, in every function body. Left out are only what runs on import (constants,
defaults, decorators), annotations, docstrings, and changes that do not compile.

Each test is first run alone on a copy of the checkout, to learn which lines it reaches. A mutant
then replaces its function's code in a fork of that warm process, and meets the tests that reach its
statement. mutmut's own runner cannot sample, skips decorated functions, and chooses tests only by
function.
"""

import argparse
import ast
import difflib
import gc
import hashlib
import importlib
import multiprocessing
import os
import pickle
import resource
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import chdir, suppress
from functools import partial
from itertools import islice
from pathlib import Path
from random import Random
from types import CodeType, FunctionType
from typing import Any, TypeVar

import coverage
import libcst as cst
import msgspec
import pytest
from libcst.metadata import MetadataWrapper, PositionProvider
from mutmut.mutation.mutators import mutation_operators

ROOT = Path(__file__).resolve().parent.parent
LAST_RUN = ROOT / ".mutation" / "last-run.json"
SURVEY = ROOT / ".mutation" / "survey.json"
TARGETS = ("kortnet/room/*.py", "kortnet/table/*.py", "kortnet/league/*.py", "kortnet/*/*/rules.py")
PASS_MARK = 90
MEMORY_CAP = 2 * 1024**3
# Audit events. Another process would not have the mutant, and real sockets fail by chance.
BEYOND_THE_PROCESS = {
    *("subprocess.Popen", "os.fork", "os.forkpty", "os.exec", "os.posix_spawn", "os.system"),
    *("socket.bind", "socket.connect", "socket.sendto"),
}

T = TypeVar("T")


class Mutant(msgspec.Struct):
    path: str
    line: int
    change: str
    function_line: int  # its first, which is the decorator's if it has one
    statement: tuple[int, int]  # first and last line
    source: str  # of the whole function
    caught: bool = False


class Run(msgspec.Struct):
    digest: str  # of the files that were mutated
    mutants: list[Mutant]


class Reach(msgspec.Struct):
    """What a test does when nothing is mutated."""

    digest: str  # of all that this depends on
    left_out: str = ""  # why
    seconds: float = 0
    lines: dict[str, set[int]] = {}


# Making mutants


class Sites(cst.CSTVisitor):
    """Finds every change that can be made to a file, and puts off the work of making it."""

    def __init__(self, path: str) -> None:
        self.path = path
        self.found: list[Callable[[], Mutant]] = []
        self._ancestors: list[cst.CSTNode] = []
        file = MetadataWrapper(cst.parse_module(Path(path).read_bytes()))
        self._spans = file.resolve(PositionProvider)
        file.module.visit(self)

    def on_visit(self, node: cst.CSTNode) -> bool:
        self._ancestors.append(node)
        if isinstance(node, cst.Annotation):
            return False
        function = next((one for one in self._ancestors if isinstance(one, cst.FunctionDef)), None)
        if function and function.body in self._ancestors:
            statements = [one for one in self._ancestors if isinstance(one, cst.BaseStatement)]
            for kind, _, operator in mutation_operators:
                for changed in operator(node) if isinstance(node, kind) else ():
                    self.found.append(partial(self._make, function, statements[-1], node, changed))
        return True

    def on_leave(self, original_node: cst.CSTNode) -> None:
        self._ancestors.pop()

    def _make(
        self,
        function: cst.FunctionDef,
        statement: cst.CSTNode,
        node: cst.CSTNode,
        changed: cst.CSTNode,
    ) -> Mutant:
        text_of = cst.Module([]).code_for_node
        function_line, _ = self._lines([*function.decorators, function][0])
        before, after = text_of(function), text_of(function.deep_replace(node, changed))
        line, _ = self._lines(node)
        change = describe(before, after)
        return Mutant(self.path, line, change, function_line, self._lines(statement), after)

    def _lines(self, node: cst.CSTNode) -> tuple[int, int]:
        span = self._spans[node]
        return span.start.line, span.end.line


def describe(before: str, after: str) -> str:
    lines = list(difflib.unified_diff(before.splitlines(), after.splitlines(), n=0))[2:]
    old, new = (" ".join(line[1:].strip() for line in lines if line[0] == sign) for sign in "-+")
    return f"{old}  ->  {new or '(nothing)'}"


def compiled(mutant: Mutant) -> CodeType:
    """Inside a class, so that `super()` works."""
    module = ast.parse("class Holder: pass")
    holder = module.body[0]
    assert isinstance(holder, ast.ClassDef)
    holder.body = ast.parse(mutant.source).body
    code = compile(module, mutant.path, "exec")
    for _ in ("the class", "the function"):
        code = [one for one in code.co_consts if isinstance(one, CodeType)][-1]
    return code


def in_random_order(paths: list[str], seed: int) -> Iterator[Mutant]:
    found = [make for path in paths for make in Sites(path).found]
    print(f"{len(found)} mutants in {len(paths)} files.", file=sys.stderr)
    Random(seed).shuffle(found)
    for make in found:
        with suppress(SyntaxError):
            compiled(mutant := make())
            yield mutant


# Running tests. The workers inherit these two, which cannot be pickled.

tests: dict[str, pytest.Item] = {}
functions: dict[tuple[str, int], list[FunctionType]] = defaultdict(list)


def forked(work: Callable[[Callable[[T], None]], None]) -> tuple[list[T], int]:
    """What `work` reported from a process of its own, and that process's exit code."""
    reading, writing = os.pipe()
    with tempfile.TemporaryDirectory() as scratch:
        if not (child := os.fork()):
            try:
                tempfile.tempdir = scratch
                resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_CAP, MEMORY_CAP))
                for stream in (sys.stdout, sys.stderr):
                    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
                sys.addaudithook(stay_in_process)
                work(partial(pickle.dump, file=os.fdopen(writing, "wb", buffering=0)))
                os._exit(0)
            finally:
                os._exit(BROKE)
        os.close(writing)
        reports = []
        with os.fdopen(reading, "rb") as pipe, suppress(EOFError):
            while True:
                reports.append(pickle.load(pipe))
        return reports, os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])


FAILED, SKIPPED, WENT_BEYOND, BROKE, TIMED_OUT = 1, 2, 3, 4, -signal.SIGPROF
WHY_LEFT_OUT = {SKIPPED: "skipped", WENT_BEYOND: "need a process or a socket", TIMED_OUT: "slow"}
FAILING = "fail without any mutant"


def stay_in_process(event: str, _: object) -> None:
    if event in BEYOND_THE_PROCESS:
        os._exit(WENT_BEYOND)


def run_test(name: str, seconds: float) -> None:
    """Returns only if it passes. The time is the processor's, so a busy machine changes nothing."""
    signal.setitimer(signal.ITIMER_PROF, seconds)
    tests[name].ihook.pytest_runtest_protocol(item=tests[name], nextitem=None)
    signal.setitimer(signal.ITIMER_PROF, 0)


def traced(action: Callable[[], None]) -> tuple[float, dict[str, set[int]]]:
    """The seconds that it took, and the lines that it reached."""
    tracer = coverage.Coverage(data_file=None, config_file=False, include=TARGETS)
    tracer.set_option("run:disable_warnings", ["no-data-collected"])
    with tracer.collect():
        start = time.process_time()
        action()
        took = time.process_time() - start
    data = tracer.get_data()
    return took, {os.path.relpath(one): set(data.lines(one) or ()) for one in data.measured_files()}


def survey_test(seconds: float, name_and_digest: tuple[str, str]) -> tuple[str, Reach]:
    name, digest = name_and_digest

    def work(report: Callable[[Reach], None]) -> None:
        report(Reach(digest, "", *traced(partial(run_test, name, seconds))))

    reports, code = forked(work)
    return name, Reach(digest, WHY_LEFT_OUT.get(code, FAILING)) if code else reports[0]


def first_failure(mutant: Mutant, queue: list[tuple[float, str]], seconds: float) -> int | None:
    def work(report: Callable[[int], None]) -> None:
        for function in functions[mutant.path, mutant.function_line]:
            # A mutant may have lost the `super()` that the function has a closure for.
            function.__code__ = compiled(mutant).replace(co_freevars=function.__code__.co_freevars)
        for at, (usual, name) in enumerate(queue):
            if time.process_time() > seconds:
                return
            report(at)
            run_test(name, 0.5 + 3 * usual)

    begun, code = forked(work)
    if code == BROKE:
        raise RuntimeError(f"could not try {mutant.path}:{mutant.line}: {mutant.change}")
    return None if code in (0, SKIPPED) else begun[-1]


def try_function(seconds: float, job: list[tuple[Mutant, list[tuple[float, str]]]]) -> list[Mutant]:
    """One function's mutants. Tests that have caught one go first, and then the quickest."""
    catchers = set()
    for mutant, queue in job:
        queue.sort(key=lambda test: (test not in catchers, test))
        # A failure counts once it has happened with no other test before it.
        while at := first_failure(mutant, queue, seconds):
            del queue[:at]
        if at == 0:
            mutant.caught = True
            catchers.add(queue[0])
    return [mutant for mutant, _ in job]


class Trial:
    """A pytest plugin that takes over once the tests are collected."""

    def __init__(self, mutants: list[Mutant], workers: int, seconds: float) -> None:
        self._mutants, self._workers, self._seconds = mutants, workers, seconds
        self.tried: list[Mutant] = []

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtest_makereport(self, call: pytest.CallInfo[None]) -> None:
        if call.excinfo:
            os._exit(SKIPPED if call.excinfo.errisinstance(pytest.skip.Exception) else FAILED)

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtestloop(self, session: pytest.Session) -> bool:
        if session.testsfailed:
            raise session.Interrupted("some tests could not be collected")
        tests.update({item.nodeid: item for item in session.items})
        self._find_functions()
        survey = self._survey()
        jobs = defaultdict(list)
        for mutant in self._mutants:
            statement = range(mutant.statement[0], mutant.statement[1] + 1)
            queue = [
                (reach.seconds, name)
                for name, reach in survey.items()
                if not reach.lines.get(mutant.path, set()).isdisjoint(statement)
            ]
            jobs[mutant.path, mutant.function_line].append((mutant, queue))
        for mutants in self._share("functions", try_function, list(jobs.values())):
            self.tried += mutants
        return True

    def _find_functions(self) -> None:
        for path in {mutant.path for mutant in self._mutants}:
            importlib.import_module(path.removesuffix(".py").replace("/", "."))
        gc.unfreeze()  # what is frozen is not listed
        for one in gc.get_objects():
            if type(one) is FunctionType and one.__name__ != "<lambda>":
                code = one.__code__
                functions[os.path.relpath(code.co_filename), code.co_firstlineno].append(one)
        gc.freeze()

    def _survey(self) -> dict[str, Reach]:
        """What the last run learnt of a test holds until its file changes, or anything it uses."""
        known = {}
        if SURVEY.exists():
            known = msgspec.json.decode(SURVEY.read_bytes(), type=dict[str, Reach])
        files = {item.path for item in tests.values()}
        sources = {*Path.cwd().glob("kortnet/**/*.py"), *Path.cwd().glob("tests/**/*.py")}
        shared = digest_of(sources - files)
        digests = {path: f"{shared} {digest_of([path])} {self._seconds}" for path in files}
        survey, unknown = {}, []
        for name, item in tests.items():
            if name in known and known[name].digest == digests[item.path]:
                survey[name] = known[name]
            else:
                unknown.append((name, digests[item.path]))
        traced(lambda: None)  # the first trace costs more than most tests, so the forks inherit it
        survey.update(self._share("tests", survey_test, unknown))
        SURVEY.write_bytes(msgspec.json.encode(survey))
        for why, count in sorted(Counter(reach.left_out for reach in survey.values()).items()):
            print(f"{count} tests", f"left out: {why}" if why else "in use", file=sys.stderr)
        for name in sorted(name for name, reach in survey.items() if reach.left_out == FAILING):
            print(f"Fails alone: {name}", file=sys.stderr)
        return survey

    def _share(self, what: str, work: Callable[[float, Any], T], jobs: list[Any]) -> Iterator[T]:
        with multiprocessing.get_context("fork").Pool(self._workers) as pool:
            results = pool.imap_unordered(partial(work, self._seconds), jobs)
            for done, result in enumerate(results, start=1):
                print(f"{done} of {len(jobs)} {what}", end="\r", file=sys.stderr)
                yield result
        print(file=sys.stderr)


# The command


def digest_of(paths: Iterable[str | Path]) -> str:
    return hashlib.sha256(b"".join(Path(path).read_bytes() for path in sorted(paths))).hexdigest()


def copy_checkout(to: Path) -> None:
    listing = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"]
    for name in subprocess.check_output(listing, cwd=ROOT, text=True).split("\0"):
        if (ROOT / name).is_file():
            (to / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, to / name)


def new_sample(within: list[Path], seed: int, size: int) -> list[Mutant]:
    paths = sorted(str(path) for pattern in TARGETS for path in Path().glob(pattern))
    for wanted in within:
        if not any(Path(path).is_relative_to(wanted) for path in paths):
            sys.exit(f"{wanted} holds none of {', '.join(TARGETS)}.")
    if within:
        paths = [path for path in paths if any(map(Path(path).is_relative_to, within))]
    return list(islice(in_random_order(paths, seed), size))


def last_sample() -> list[Mutant]:
    if not LAST_RUN.exists():
        sys.exit("There is no earlier run.")
    run = msgspec.json.decode(LAST_RUN.read_bytes(), type=Run)
    paths = {mutant.path for mutant in run.mutants}
    if not all(Path(path).exists() for path in paths) or run.digest != digest_of(paths):
        sys.exit("The mutated files have changed since the last run. Draw a new sample.")
    return run.mutants


def report(mutants: list[Mutant]) -> bool:
    """Whether the score passes."""
    folders = defaultdict(list)
    for mutant in sorted(mutants, key=lambda mutant: (mutant.path, mutant.line, mutant.change)):
        folders[str(Path(mutant.path).parent)].append(mutant)
        if not mutant.caught:
            print(f"{mutant.path}:{mutant.line}: {mutant.change}")
    print()
    for name, some in (folders | {"all": mutants}).items():
        caught = sum(mutant.caught for mutant in some)
        print(f"{name:24}{caught:5} of {len(some):5}{caught / len(some):8.1%}")
    return 100 * sum(mutant.caught for mutant in mutants) >= PASS_MARK * len(mutants)


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    add = parser.add_argument
    add("paths", nargs="*", type=Path, help="only these files or folders, from the checkout's root")
    add("--seed", type=int, default=1, help="which sample (default: %(default)s)")
    add("--sample", type=int, default=1500, help="how many mutants (default: %(default)s)")
    add("--workers", type=int, default=1, help="how many at a time (default: %(default)s)")
    add("--seconds", type=float, default=3, help="of tests for each mutant (default: %(default)s)")
    add("--survivors", action="store_true", help="try the last run's survivors again")
    arguments = parser.parse_args()
    if min(arguments.sample, arguments.workers, arguments.seconds) <= 0:
        parser.error("--sample, --workers and --seconds must be above 0")
    if arguments.survivors and arguments.paths:
        parser.error("--survivors goes by the last run's paths")
    return arguments


def main() -> int:
    arguments = parse_arguments()
    LAST_RUN.parent.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as copy, chdir(copy):
        copy_checkout(Path(copy))
        if arguments.survivors:
            mutants = last_sample()
        else:
            mutants = new_sample(arguments.paths, arguments.seed, arguments.sample)
        if not mutants:
            sys.exit("There is nothing to mutate there.")
        untried = [mutant for mutant in mutants if not mutant.caught]
        trial = Trial(untried, arguments.workers, arguments.seconds)
        if pytest.main(["-qq", "--capture=no", "--assert=plain"], plugins=[trial]):
            return 2
        mutants = [mutant for mutant in mutants if mutant.caught] + trial.tried
        digest = digest_of({mutant.path for mutant in mutants})
        LAST_RUN.write_bytes(msgspec.json.encode(Run(digest, mutants)))
    return 0 if report(mutants) else 1


if __name__ == "__main__":
    sys.exit(main())
