"""Which row of a table is its header, and which column holds what."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from app.refusal import Refusal
from app.rosters.cells import address, text, word, words
from app.rosters.tables import Line, Table

FIELDS = {
    "email": "Email address",
    "student_id": "Student number",
    "login": "LMS username",
    "name": "Whole name",
    "given": "Given name",
    "family": "Family name",
    "sortable": "Name as “Family, Given”",
    "section": "Section",
    "role": "Role",
    "canvas_id": "Canvas’s own ID",
}
KEYS = ("email", "student_id", "login", "canvas_id")
TOP = 30  # the rows among which a header is sought

# Where a file has several headings of one field, the earlier in its list is taken.
_HEADINGS = {
    "email": """email address, email, student email, student email address, university email,
        campus email, school email, institutional email, primary email, email id, mail,
        E-Mail-Adresse, Mailadresse, courriel, adresse de courriel, adresse courriel, adresse
        e-mail, adresse mail, adresse électronique, mél, correo, correo electrónico, dirección de
        correo, indirizzo email, endereço de email, e-mailadres, e-post, e-postadress""",
    "student_id": """SIS User ID, OrgDefinedId, student id, student number, student no, student
        nr, student num, student id number, SID, ID number, matriculation number, matric no,
        registration number, roll number, roll no, university id, campus id, banner id, EMPLID,
        Matrikelnummer, Matrikelnr, Matrikel, Matr.-Nr., Mtknr, ID-Nummer, n° étudiant, no
        étudiant, numéro étudiant, numéro d'étudiant, n° d'étudiant, code étudiant, numéro
        d'identification, matricule, matrícula, número de matrícula, número de ID, matricola,
        studentnummer, ID""",
    "login": """SIS Login ID, username, login, login id, login name, NetID, Benutzername,
        Anmeldename, Benutzerkennung, nom d'utilisateur, identifiant, nombre de usuario, usuario,
        gebruikersnaam, user id""",
    "name": """full name, student name, name, display name, student, vollständiger Name, nom
        complet, nom et prénom, nom prénom, prénom nom, nom, étudiant, nombre completo, nombre,
        nome, naam""",
    "given": """first name, given name, given names, forename, forenames, student first name,
        first, Vorname, Vornamen, prénom, prénoms, voornaam, förnamn""",
    "family": """last name, family name, surname, student last name, last, Nachname, Familienname,
        nom de famille, apellidos, apellido, apellido(s), cognome, sobrenome, achternaam,
        efternamn""",
    "sortable": "sortable name, last first, last name first name",
    "section": """section, sections, section name, Child Course ID, groups, group, tutorial,
        tutorial group, lab section, Gruppe, Gruppen, Übungsgruppe, groupe, groupes, groupe TD,
        grupo, grupos, sección, gruppo, turma, groep""",
    "role": "role, roles, course role, Rolle, Rollen, rol, ruolo",
}
_MEANINGS = {
    heading: (name, rank)
    for name, listed in _HEADINGS.items()
    for rank, heading in enumerate(words(listed))
}


@dataclass(frozen=True)
class Choices:
    """What a person says about a file, in place of a guess. Numbers start at 1; 0 is "none"."""

    encoding: str | None = None
    sheet: str | None = None
    header: int | None = None
    columns: Mapping[str, int] = field(default_factory=dict)


@dataclass(frozen=True)
class Layout:
    table: Table
    header: Line | None
    body: list[Line]
    columns: dict[str, int]  # by field, from 0
    doubt: str | None = None  # why the columns have to be chosen
    other_sheets: tuple[str, ...] = ()

    @property
    def headings(self) -> list[str]:
        return [text(cell) for cell in self.header.cells] if self.header else []


def find_layout(tables: list[Table], choices: Choices) -> Layout:
    table = _find_sheet(tables, choices.sheet)
    header = _find_header(table, choices.header)
    if header:
        body = [line for line in table.lines if line.number > header.number]
        candidates = _by_heading(header, body)
    else:
        # What stands above the first address is a title, or a header in unknown words.
        first = next((i for i, line in enumerate(table.lines[:TOP]) if _has_address(line)), 0)
        body = table.lines[first if choices.header is None else 0 :]
        candidates = {}
    if candidates.keys().isdisjoint(KEYS) and not choices.columns:
        candidates = _by_content(body) or candidates
    candidates = _corrected(candidates, choices.columns, table)
    columns = {name: found[0] for name, found in candidates.items()}
    others = tuple(t.sheet for t in tables if t.sheet and t.lines and t is not table)
    return Layout(table, header, body, columns, _doubt(candidates, header), others)


def _find_sheet(tables: list[Table], name: str | None) -> Table:
    if name is None:
        return max(tables, key=lambda t: max(map(_promise, t.lines[:TOP]), default=-1))
    if table := next((t for t in tables if t.sheet == name), None):
        return table
    raise Refusal(f"The file has no sheet called {name}.")


def _promise(line: Line) -> int:
    """Whether the line marks its sheet as a class list. Among equals the first sheet is read."""
    return _likeness(line)[0] or _has_address(line)


def _find_header(table: Table, number: int | None) -> Line | None:
    if number is None:
        best = max(table.lines[:TOP], key=_likeness, default=None)
        return best if best and _likeness(best)[1] else None
    header = next((line for line in table.lines if line.number == number), None)
    if number and not header:
        raise Refusal(f"Line {number} is empty, so it cannot be the header.")
    return header


def _likeness(line: Line) -> tuple[bool, int]:
    """To a header: whether it names an identifier, and how many fields it names."""
    named = {_MEANINGS[w][0] for w in map(word, line.cells) if w in _MEANINGS}
    return (False, 0) if _has_address(line) else (not named.isdisjoint(KEYS), len(named))


def _has_address(line: Line) -> bool:
    return any(address(text(cell)) for cell in line.cells if "@" in cell)


def _by_heading(header: Line, body: list[Line]) -> dict[str, list[int]]:
    headings = [word(cell) for cell in header.cells]
    meanings = dict(_MEANINGS)
    # Canvas's ID is its own key for a person, and must never pass for the student number.
    below = {word(cell) for line in body[:3] for cell in line.cells}
    if {"sisuserid", "sisloginid"} & {*headings} or "pointspossible" in below:
        meanings |= {"id": ("canvas_id", 0), "student": ("sortable", 0)}
    known = [heading for heading in dict.fromkeys(headings) if heading in meanings]
    found: dict[str, list[int]] = {}
    for heading in sorted(known, key=meanings.__getitem__):
        same = [column for column, other in enumerate(headings) if other == heading]
        found.setdefault(meanings[heading][0], same)
    # Beside "Prénom", "Nom" is the family name; beside "Apellidos", "Nombre" is the given one.
    if "name" in found and ("given" in found or "family" in found):
        whole = found.pop("name")
        if headings[whole[0]] in words("name, nom, nombre, nome, naam"):
            found.setdefault("family" if "given" in found else "given", whole)
        elif not ("given" in found and "family" in found):
            found["name"] = whole
    return found


def _by_content(body: list[Line]) -> dict[str, list[int]]:
    """Addresses, with at most a column of names and one of numbers. Anything more is a guess."""
    sample = [line for line in body[:TOP] if _has_address(line)]
    found: dict[str, list[int]] = {}
    for column in range(max((len(line.cells) for line in sample), default=0)):
        if values := [value for line in sample if (value := text(line.cell(column)))]:
            found.setdefault(_kind_of(values), []).append(column)
    is_plain = "" not in found and all(len(columns) == 1 for columns in found.values())
    return found if is_plain else {}


def _kind_of(values: list[str]) -> str:
    if any(map(address, values)):
        return "email"
    if len(set(values)) < len(values) / 2:  # a section or a role
        return ""
    if all(value.isdigit() and len(value) > 4 for value in values):
        return "student_id"
    has_digits = any(map(str.isdigit, "".join(values)))
    return "name" if any(" " in value for value in values) and not has_digits else ""


def _corrected(
    guessed: dict[str, list[int]], chosen: Mapping[str, int], table: Table
) -> dict[str, list[int]]:
    picked = {name: [number - 1] for name, number in chosen.items() if number}
    width = max((len(line.cells) for line in table.lines), default=0)
    if table.lines and (last := max(chosen.values(), default=0)) > width:
        raise Refusal(f"The file has no column {last}.")
    replaced = set(chosen)
    if not picked.keys().isdisjoint(("given", "family", "sortable")):
        replaced |= {"name", "sortable"}
    kept = {n: c for n, c in guessed.items() if n not in replaced and c not in picked.values()}
    return kept | picked


def _doubt(candidates: dict[str, list[int]], header: Line | None) -> str | None:
    for name, (first, *others) in candidates.items():
        if others:
            return (
                f"Columns {first + 1} and {others[0] + 1} have the same heading. "
                f"Choose the column for: {FIELDS[name]}."
            )
    if not candidates.keys().isdisjoint(KEYS):
        return None
    if header:
        return (
            f"The header on line {header.number} names no column of email addresses, student "
            "numbers or usernames, and names alone cannot tell people apart. "
            "Add such a column, or choose it."
        )
    return (
        "Found no students: without a known header it is not clear which column holds what. "
        "Add a header such as “Name, Email, Student ID”, or choose the columns."
    )
