from tests.support import records


def test_lifespan_as_json(cli):
    (record,) = records(cli("lifespan", "herschel", "--json"))
    assert record | {"escaping": None} == {
        "source": "herschel",
        "outcome": "settles",
        "proved": True,
        "lifespan": 128,
        "final_population": 24,
        "ships": 2,
        "census": {"xq4_153": 2, "xs4_33": 2, "xs6_356": 1},
        "peak_population": 119,
        "peak_generation": 101,
        "escaping": None,
    }
    assert {ships["speed"] for ships in record["escaping"]} == {"c/4 diagonal"}


def test_lifespan_for_people(cli):
    text = cli("lifespan", "r-pentomino").stdout
    assert "1,103" in text
    assert "8 block (xs4_33)" in text


def test_expect(cli):
    assert cli("lifespan", "acorn", "--expect", "5,206").exit_code == 0
    wrong = cli("lifespan", "acorn", "gosper-glider-gun", "diehard", "--expect", 130, "--json")
    assert (wrong.exit_code, len(records(wrong))) == (1, 3)
    assert wrong.stderr.splitlines() == [
        "acorn: expected a lifespan of 130, but it is 5,206",
        "gosper-glider-gun: expected a lifespan of 130, but the outcome is 'grows'",
    ]


def test_identify_goes_on_after_a_bad_source(cli):
    result = cli("identify", "missing.rle", "xq4_153", "--json")
    bad, good = records(result)
    assert (result.exit_code, bad.keys()) == (1, {"source", "error"})
    assert (good["kind"], good["period"], good["apgcode"]) == ("spaceship", 4, "xq4_153")


def test_convert_to_apgcode(cli):
    assert cli("convert", "3o!", "--to", "apgcode").stdout == "xp2_7\n"
