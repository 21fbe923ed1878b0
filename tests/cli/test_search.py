import pytest

from tests.support import records


def test_json(cli):
    (found,) = records(cli("search", "--soups", 60, "--seed", 1, "--limit", 1000, "--json"))
    assert found["soups"] == sum(found["outcomes"].values()) == 60
    assert found["census"]["xs4_33"] > 60
    assert len(found["longest"]) == 10
    best = found["longest"][0]
    assert cli("lifespan", "-", "--expect", best["lifespan"], input=best["rle"]).exit_code == 0
    assert len(found["unsettled"]) == found["outcomes"]["unknown"] > 0
    assert set(found["unsettled"][0]) == {"index", "outcome", "limit", "rle", "soup_id", "source"}


def test_the_best_soup_can_be_pasted_or_made_again(cli):
    recipe = "--seed", 3, "--symmetry", "C2", "--density", 0.4
    lines = cli("search", "--soups", 30, "--size", 12, "--top", 1, *recipe).stdout.splitlines()
    assert any(line.endswith("block (xs4_33)") for line in lines)
    (at,) = (number for number, line in enumerate(lines) if line.startswith("longest"))
    _, lifespan, _, _, index = lines[at].split()
    assert cli("lifespan", lines[at + 1].strip(), "--expect", lifespan).exit_code == 0
    cli("soup", 12, "--index", index, *recipe, "-o", "best.rle")
    assert cli("lifespan", "best.rle", "--expect", lifespan).exit_code == 0


def test_an_explosive_rule_says_what_limit_it_hit(cli):
    result = cli("search", "--soups", 2, "--seed", 1, "--rule", "Seeds")
    assert result.exit_code == 0
    assert "soup 1: passed the limit of 100,000 cells" in result.stdout
    assert "warning: 2 of the soups did not settle" in result.stderr


def test_soups_that_are_not_listed_are_mentioned(cli):
    result = cli("search", "--soups", 1005, "--seed", 1, "--limit", 1)
    assert "5 more unsettled soups are counted but not listed" in result.stderr


def test_the_same_command_finds_its_seed_in_the_checkpoint(cli):
    command = "search", "--soups", 20, "--checkpoint", "search.json"
    assert cli(*command).stdout == cli(*command).stdout != ""


@pytest.mark.parametrize(
    ("options", "status", "message"),
    [
        (["--workers", 2, "--scheduler", "tcp://127.0.0.1:1"], 2, "local workers"),
        (["--size", 1000], 1, "at most"),
        (["--rule", "nonsense"], 1, "nonsense.rule"),
        (["--checkpoint", "."], 1, "cannot read"),
    ],
)
def test_bad_input(cli, options, status, message):
    result = cli("search", "--soups", 10, *options)
    assert (result.exit_code, result.stdout) == (status, "")
    assert message in result.stderr
