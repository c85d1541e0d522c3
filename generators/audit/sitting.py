"""One instance, sat by every simulated student and marked by the real marker."""

from collections.abc import Callable, Hashable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from random import Random

from generators.audit.drawings import drawing_faults
from generators.audit.guessing import Pick, picks
from generators.audit.measures import Example, Measure, Sample
from generators.audit.shapes import shape_of
from generators.audit.students import ONLY_NAMED, Sheet, forms_of, gaming, work, wrong_methods
from generators.audit.students.alternatives import alternatives
from generators.audit.students.slips import slips
from grader.content import Replay
from grader.fields import Answer, SelectionField
from grader.figures import Figure, GraphFigure
from grader.marks import Mark
from grader.question import Question

Marker = Callable[[Question, dict[str, Answer]], Mark]


@dataclass
class Record:
    """What one instance adds to the audit of its kind."""

    level: str
    seed: str
    samples: list[Sample] = field(default_factory=list)
    picks: list[Pick] = field(default_factory=list)
    steps: dict[str, int] = field(default_factory=dict)
    facts: str = ""  # for a graph question, all that it shows but the coordinates
    shape: Hashable = None
    unworked: tuple[str, ...] = ()  # the parts that no simulated student can work out


def sit(question: Question, declared: tuple[str, ...], marker: Marker) -> Record:
    """`declared` holds the misconceptions that every instance of the kind should target."""
    return _Sitting(question, marker).record(declared)


class _Sitting:
    def __init__(self, question: Question, marker: Marker) -> None:
        self.question, self.marker, self.sheet = question, marker, Sheet.of(question)
        self.rng = Random(f"audit/{question.kind}/{question.level}/{question.seed}")
        blocks = (*question.statement, *question.solution)
        self.figures = dict.fromkeys(block for block in blocks if isinstance(block, Figure))

    def record(self, declared: tuple[str, ...]) -> Record:
        question, sheet = self.question, self.sheet
        record = Record(question.level, question.seed, steps=_steps(question))
        record.picks += picks(sheet, self.score_alone, self.rng)
        record.samples += [
            *self.right_answers(),
            *self.targets(declared),
            *self.wrong_methods(),
            *self.slips(),
            *self.gaming(),
            # Last, when the marker has shown all its counterexamples.
            *self.drawings(),
        ]
        worked = work(sheet)
        record.unworked = tuple(part for part in sheet.parts if part not in worked)
        for figure in sheet.blocks(GraphFigure)[:1]:
            shown = [b.draw().table if isinstance(b, Figure) else b for b in question.statement]
            record.facts, record.shape = repr((shown, sheet.parts)), shape_of(figure)
        return record

    def mark(self, answers: dict[str, Answer]) -> Mark:
        mark = self.marker(self.question, answers)
        notes = (note for part in mark.parts.values() for note in part.notes)
        self.figures |= dict.fromkeys(note.figure for note in notes if note.figure)
        return mark

    def score_alone(self, part: str, answer: Answer) -> float:
        return float(self.mark({part: answer}).parts[part].score)

    def sample(
        self,
        measure: Measure,
        group: str,
        value: float,
        answers: Mapping[str, Answer] | None = None,
        mark: Mark | None = None,
    ) -> Sample:
        if measure.admits(value):
            return Sample(measure, group, value)
        question = self.question
        shown: dict[str, object] = {
            part: answer for part, answer in (answers or {}).items() if answer != question.key[part]
        }
        response = tuple(_response(mark, answers or {})) if mark else ()
        example = Example(question.level, question.seed, group, shown or None, response)
        return Sample(measure, group, value, example)

    def right_answers(self) -> Iterator[Sample]:
        sheet = self.sheet
        attempts = [(Measure.RIGHT, "the key", sheet.key)]
        if worked := work(sheet):
            attempts.append((Measure.RIGHT, "worked independently", worked))
        attempts += [(Measure.VALID, name, answers) for name, answers in alternatives(sheet)]
        for measure, name, answers in attempts:
            mark = self.mark(sheet.key | answers)
            # Full marks with an accusation are not a right marking of a right answer.
            score = 0 if mark.score == 1 and mark.misconceptions else float(mark.score)
            yield self.sample(measure, name, score, answers, mark)

    def targets(self, declared: tuple[str, ...]) -> Iterator[Sample]:
        for code in dict.fromkeys((*declared, *self.question.targets)):
            forms = forms_of(self.sheet, code)
            if forms is None:
                yield self.sample(Measure.TARGETS, f"{code} has no simulated student", 0)
            elif code in declared and forms:
                yield self.sample(Measure.TARGETS, code, code in self.question.targets)
            elif code in self.question.targets and not forms:
                yield self.sample(Measure.TARGETS, f"{code} is no mistake under these rules", 0)

    def wrong_methods(self) -> Iterator[Sample]:
        for code in self.question.targets:
            for method in forms_of(self.sheet, code) or ():
                answers = self.sheet.key | work(self.sheet, method)
                mark = self.mark(answers)
                if method not in ONLY_NAMED:
                    yield self.sample(Measure.WRONG, str(method), float(mark.score), answers, mark)
                # A method that leads to the right answer has failed above, and cannot be named.
                if mark.score < 1:
                    named = code in mark.misconceptions
                    yield self.sample(Measure.NAMED, str(method), named, answers, mark)

    def slips(self) -> Iterator[Sample]:
        for name, part, answers in slips(self.sheet, self.rng):
            mark, group = self.mark(answers), f"{part}: {name}"
            values = {Measure.NOTICED: float(mark.parts[part].score < 1)}
            if part == "trace":
                errors = sum(note.lost > 0 for note in mark.parts[part].notes)
                values[Measure.ONCE] = errors == 1
                values[Measure.CARRIED] = float(mark.parts[part].score)
            for measure, value in values.items():
                yield self.sample(measure, group, value, answers, mark)
            if mark.misconceptions and self.is_a_wrong_method(answers):
                group += ", the very answers of a wrong method"
            yield self.sample(Measure.MISNAMED, group, bool(mark.misconceptions), answers, mark)

    def is_a_wrong_method(self, answers: dict[str, Answer]) -> bool:
        sheet = self.sheet
        theirs = (sheet.key | work(sheet, method) for method in wrong_methods(sheet))
        return _unordered(sheet, answers) in (_unordered(sheet, other) for other in theirs)

    def gaming(self) -> Iterator[Sample]:
        sheet = self.sheet
        tries = [(Measure.JUNK, name, answers) for name, answers in gaming.junk(sheet).items()]
        tries += [(Measure.JUMP, name, {"trace": rows}) for name, rows in gaming.jumps(sheet)]
        tries += [(Measure.SAME, n, gaming.same_number(sheet, n)) for n in gaming.SAME_NUMBERS]
        for measure, name, answers in tries:
            if answers:
                mark = self.mark(answers)
                for part, answer in answers.items():
                    score = float(mark.parts[part].score)
                    yield self.sample(measure, f"{part}: {name}", score, {part: answer}, mark)

    def drawings(self) -> Iterator[Sample]:
        for figure in self.figures:
            faults = _faults(figure)
            yield self.sample(Measure.DRAWING, "; ".join(faults), len(faults))


@lru_cache(maxsize=64)
def _faults(figure: Figure) -> list[str]:
    return drawing_faults(figure.draw())


def _unordered(sheet: Sheet, answers: dict[str, Answer]) -> dict[str, object]:
    return {
        part: set(map(str, answer))
        if isinstance(sheet.parts[part].field, SelectionField)
        else answer
        for part, answer in answers.items()
    }


def _response(mark: Mark, answers: Mapping[str, Answer]) -> Iterator[str]:
    yield f"task {float(mark.score):.0%}, named: {', '.join(mark.misconceptions) or 'nothing'}"
    for part in answers:
        for note in mark.parts[part].notes:
            yield f"{part} {note.place}".strip() + f" −{float(note.lost):.0%}: {note.text}"


def _steps(question: Question) -> dict[str, int]:
    """Counts of the work: in the worked solution, in a trace, and in what has to be filled in."""
    sheet = Sheet.of(question)
    replays = [block for block in question.solution if isinstance(block, Replay)]
    steps = {f"steps of replay {n}": len(replay.frames) for n, replay in enumerate(replays, 1)}
    steps["parts"] = len(sheet.parts)
    for part in sheet.parts:
        if sheet.cells(part):
            steps[f"cells of {part}"] = len(sheet.cells(part))
        elif isinstance(sheet.parts[part].field, SelectionField):
            steps[f"options of {part}"] = len(sheet.options(part))
    if sheet.asks("trace"):
        steps["rows of trace"] = len(sheet.key["trace"])
    return steps
