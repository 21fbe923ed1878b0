"""The options that choose a series of soups, which `soup` and `search` share."""

import click

from hashlife.cells.seeds import SYMMETRY_CHOICES, as_seed, as_symmetry
from hashlife.cli import options
from hashlife.rules.families.life_like import LIFE

SEED = options.Parsed("seed", as_seed)
SEED_HELP = "The seed of a series of soups: a number, or text for Catagolue's soups."

rule = click.option(
    "--rule",
    default=str(LIFE),
    metavar="RULE",
    show_default=True,
    help="A rule string, or a name that `hashlife rules` lists.",
)
symmetry = click.option(
    "--symmetry",
    type=options.Parsed("symmetry", as_symmetry),
    default="C1",
    metavar="NAME",
    help=f"Make soups symmetric. {SYMMETRY_CHOICES}.  [default: C1, which is none]",
)
