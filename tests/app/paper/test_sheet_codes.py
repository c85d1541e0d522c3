import pytest

from app.courses.codes import ALPHABET
from app.paper.sheet_codes import new_sheet_code, read_sheet_code
from app.refusal import Refusal

CODES = [new_sheet_code(str(seed)) for seed in range(40)]


def test_a_code_reads_however_it_is_typed():
    for code in CODES:
        assert read_sheet_code(f" {code.lower().replace('-', ' ').replace('0', 'o')}\n") == code


def test_every_wrong_character_and_every_swap_is_caught():
    for code in (list(each.replace("-", "")) for each in CODES):
        slips = [[*code[:i], other, *code[i + 1 :]] for i in range(8) for other in ALPHABET + "U"]
        for i in range(8):
            for j in range(i):
                slips.append([*code[:j], code[i], *code[j + 1 : i], code[j], *code[i + 1 :]])
        for slip in (each for each in slips if each != code):
            with pytest.raises(Refusal, match="mistyped"):
                read_sheet_code("".join(slip))


def test_a_missing_character_is_named():
    with pytest.raises(Refusal, match="this has 7"):
        read_sheet_code(CODES[0][:-1])
