import io

import pytest

from campaign.engine.errors import Refused
from campaign.world_import import reading

PLAIN = 'Name,Population,Region,Notes\nFenwick,240,Fens,"Eels, mostly"\nHöhe,12000,Uplands,\n'
PLACES = [("Fenwick", 240, "Fens", "", "Eels, mostly", ""), ("Höhe", 12_000, "Uplands", "", "", "")]


def read(content):
    file = io.BytesIO(content.encode() if isinstance(content, str) else content)
    return [place[1:] for place in reading.read_places(file)]


@pytest.mark.parametrize(
    "content",
    [
        PLAIN,
        "\N{BYTE ORDER MARK}" + PLAIN.replace("\n", "\r\n"),
        PLAIN.replace("\n", "\r"),
        PLAIN.replace("ö", "o\N{COMBINING DIAERESIS}"),
        "The known world,,,\n\n" + PLAIN.replace("\n", "\n,,,\n\n"),
        PLAIN.replace("Höhe", "Name,Population,Region,Notes\nHöhe"),
        PLAIN.replace("\n", ",\n"),
        "sep=;\nName;Population;Region;Notes\nFenwick;240;Fens;Eels, mostly\nHöhe;12,000;Uplands\n",
        "NOTES\tregion \tPop.\tPlace_name\nEels, mostly\tFens\t240\t Fenwick\n\tUplands\t12 000\tHöhe",
        'Name, Population, Region, Notes\nFenwick, 240, Fens, "Eels, mostly"\nHöhe, "12,000", Uplands\n',
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(content):
    assert read(content) == PLACES


@pytest.mark.parametrize(
    "header",
    [
        "Id,Burg,Province,State,Culture,Population,Longitude",
        "Id,Burg,Province Full Name,State,State Full Name,Population,X",
    ],
)
def test_the_generator_may_repeat_names_and_add_cells(header):
    content = f"{header}\n1,Aloa,North,Guir,x,60,140,\n2,Aloa,North,Guir,x,373,0,{{t1:or;p:e}},link\n"
    assert read(content) == [("Aloa", 60, "Guir", "1", "", ""), ("Aloa", 373, "Guir", "2", "", "")]


@pytest.mark.parametrize(
    "cell",
    [
        "1234000",
        "1,234,000",
        "1.234.000",
        "1\u202f234\u202f000",
        "1'234'000",
        "12,34,000",
        "1234000.0",
        "1.234E+06",
        "1.234.000,00",
    ],
)
def test_populations_may_be_grouped(cell):
    assert read(f"name;population\nOne;{cell}")[0][1] == 1_234_000


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("name,population\nA,5\n\nB,1.234", "Row 4: the population “1.234” is ambiguous.*Write 1234"),
        ("name,population\nB,12.000", "Row 2: .* is ambiguous"),
        ("name;population\nB;12,5", "Row 2: .* not a whole number"),
        ("name,population\nB,-4", "Row 2: .* not a whole number"),
        ("name,population\nB,1.2345E+02", "Row 2: .* not a whole number"),
        ("name,population\nB,2000000000", "Row 2: .* over the limit"),
        ("name,population\nB,\n,5", "Row 2: the population is missing.\nRow 3: the name is missing"),
        ("name,population,region,notes\nB,12,500,Fens", "Row 2: “12,500” is ambiguous"),
        ("name,population\nB,12,000", "Row 2: “12,000” is ambiguous"),
        ("name,population,notes\nB,12,Eels, mostly", "Row 2: “mostly” is under no heading"),
        ('name,population,notes\nA,5,"Eels\nB,6,\n', "Row 2 cannot be read"),
        ("name,population\nA,5\na,6", "Row 3: a has the same name and region as row 2"),
        ("name,population\nA,5\nTotal,5", "Row 3: “Total” looks like a total"),
        (f"name,population\n{'A' * 81},5", "Row 2: the name is longer than 80"),
        ("name,population,Population\nA,5,6", "two columns are headed “population”"),
        ("name,population (thousands)\nA,5", "no column is headed Population"),
        ("name,population\n", "no settlements"),
        ("\n", "empty"),
        (PLAIN.encode("cp1252"), "save it as CSV UTF-8"),
        (PLAIN.encode("utf-16"), "save it as CSV UTF-8"),
        ("name,population\nA,5".encode("utf-16-le"), "save it as CSV UTF-8"),
    ],
)
def test_a_wrong_or_ambiguous_file_is_refused_with_the_row_and_the_cause(content, message):
    with pytest.raises(Refused, match=message):
        read(content)


def test_files_past_the_limits_are_refused(monkeypatch):
    with pytest.raises(Refused, match="20 MB"):
        read(b" " * (20 * 2**20 + 1))
    monkeypatch.setattr(reading, "MOST_ROWS", 2)
    assert read(PLAIN) == PLACES
    with pytest.raises(Refused, match="limit of 2 rows"):
        read(PLAIN + "Third,3")
