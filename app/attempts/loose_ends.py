"""What a student should know before answers become final. None of it depends on the key."""

from app.attempts.drafts import IssuedTask, is_complete
from app.rendering.text import part_letter
from grader.reading import unreadable


def loose_ends(task: IssuedTask) -> list[str]:
    view, work = task.view, task.work
    if not work.answers and not work.set_aside:
        return ["Not answered."]
    found = []
    for index, part in enumerate(view.parts):
        name = f"Part ({part_letter(index)})" if len(view.parts) > 1 else "The answer"
        if part.id in work.set_aside:
            found.append(f"{name} has different versions from two tabs.")
        elif part.id not in work.answers:
            found.append(f"{name} is blank.")
        elif any(unreadable(part.field, work.answers[part.id])):
            found.append(f"{name} has something that cannot be read.")
        elif not is_complete(part, work.answers):
            found.append(f"{name} has gaps.")
    return found
