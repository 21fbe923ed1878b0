import pytest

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
        "regular_from": None,
        "initial_population": 7,
        "limit": None,
        "reached": None,
    }
    assert {ships["speed"] for ships in record["escaping"]} == {"c/4 diagonal"}


def test_lifespan_for_people(cli):
    text = cli("lifespan", "r-pentomino").stdout
    assert "1,103" in text
    assert "8 block (xs4_33)" in text


def test_an_unknown_lifespan_says_why(cli):
    (record,) = records(cli("lifespan", "acorn", "--limit", 1000, "--json"))
    assert (record["limit"], record["reached"]) == ("generations", 1000)
    text = cli("lifespan", "acorn", "--limit", 1000).stdout
    assert "had not settled by the last one allowed" in text
    assert "generation 1,000" in text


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


def test_what_dies_is_not_called_a_methuselah_in_text(cli):
    assert cli("identify", "2o!").stdout.splitlines()[1:] == ["kind    dies at generation 1"]
    (record,) = records(cli("identify", "2o!", "--json"))
    assert (record["kind"], record["lifespan"], record["becomes"]) == ("methuselah", 1, None)


def test_emits_and_becomes(cli):
    sources = "gosper-glider-gun", "3o$bo!"
    gun, tetromino = records(cli("identify", *sources, "--json"))
    assert gun["emits"] == ["xq4_153"]
    assert tetromino["becomes"] == {"kind": "oscillator", "period": 2}
    words = " ".join(cli("identify", *sources).stdout.split())
    assert "emits glider" in words
    assert "becomes oscillator of period 2" in words


def test_details_are_given_only_on_request(cli):
    assert "heat" not in records(cli("identify", "pulsar", "--json"))[0]
    pulsar, acorn = records(cli("identify", "pulsar", "acorn", "--details", "--json"))
    assert (pulsar["rotor"], pulsar["stator"], round(pulsar["heat"], 1)) == (64, 24, 42.7)
    assert acorn["heat"] is None
    assert "heat 42.7 " in " ".join(cli("identify", "pulsar", "--details").stdout.split())


def test_a_stated_period(cli):
    (record,) = records(cli("identify", "glider", "--period", "2^100", "--json"))
    assert (record["kind"], record["period"]) == ("spaceship", 4)


@pytest.mark.parametrize(("command", "key"), [("identify", "kind"), ("lifespan", "outcome")])
def test_time_runs_out_for_each_source_alone(cli, command, key):
    result = cli(command, "acorn", "rabbits", "--timeout", "1e-9", "--json")
    assert (result.exit_code, [record[key] for record in records(result)]) == (0, ["unknown"] * 2)


@pytest.mark.parametrize(
    "options", [["--period", 0], ["--period", 4, "--limit", 9], ["--timeout", 0]]
)
def test_options_that_make_no_sense(cli, options):
    assert cli("identify", "glider", *options).exit_code == 2


def test_the_text_names_a_family_that_limits_the_answer(cli):
    text = cli("identify", "2o!", "--rule", "/2/3", "--limit", 20).stdout
    assert "unknown" in text
    assert "under a Generations rule" in text


def test_convert_to_apgcode(cli):
    assert cli("convert", "3o!", "--to", "apgcode").stdout == "xp2_7\n"
