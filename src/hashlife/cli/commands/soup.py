import click

from hashlife.api import soups
from hashlife.api.pattern import Pattern
from hashlife.cells.catagolue import soup_id
from hashlife.cells.seeds import Seed, new_seed_for
from hashlife.cli import destinations, options, output, soup_options
from hashlife.cli.rescue import Rescue, pattern_copies


@click.command()
@click.argument("size", type=options.DIMENSIONS, default="16")
@options.density
@click.option(
    "--seed",
    type=soup_options.SEED,
    metavar="N|TEXT",
    help=f"{soup_options.SEED_HELP}  [default: a new one, which is printed]",
)
@click.option(
    "--index",
    type=options.COUNT,
    default=0,
    metavar="N",
    help="Which soup of the series to make.  [default: 0]",
)
@soup_options.symmetry
@soup_options.rule
@options.rule_folders
@options.board
@click.option(
    "-o", "--output", "file", metavar="FILE", help="Write the soup here; - is standard output."
)
@options.to_format
@options.bare
@destinations.force
@options.json_flag
def soup(
    size: tuple[int, int],
    density: float,
    seed: Seed | None,
    index: int,
    symmetry: str,
    rule: str,
    board: tuple[int, int] | None,
    file: str | None,
    to: str | None,
    bare: bool,
    as_json: bool,
) -> None:
    """Make a random pattern, which is called a soup.

    SIZE is a width and a height such as 160x80, or one number for a square. The default is 16.
    Without -o or --json, the cells are drawn after the summary.

    A seed gives the same cells on every machine and in every release. A seed that is text
    gives Catagolue's soups, whose size and density are fixed.

    \b
    Examples:
      hashlife soup 160x80 --density 0.3 --seed 7 -o soup.rle
      hashlife soup 16 -o - | hashlife lifespan -
      hashlife soup --seed k_life --index 7 --symmetry D8_1 -o k_life7.rle
    """
    destination = destinations.destination(file, to, bare)
    chosen = new_seed_for(symmetry) if seed is None else seed
    if board:
        rule = soups.rule_on_board(rule, *board)
    pattern = soups.soup(size, density, seed=chosen, index=index, rule=rule, symmetry=symmetry)
    rescue = Rescue(destination.path if destination else None)
    if destination:
        with rescue.keeping(lambda: pattern_copies(pattern)):
            destination.write(pattern)
    piped = destination is not None and destination.path is None
    if as_json or not piped or rescue.was_needed:
        names = {"seed": chosen, "soup_id": soup_id(chosen, index)}
        output.show(output.summary("soup", pattern) | names, as_json, err=piped)
    elif seed is None:
        output.show({"seed": chosen}, as_json, err=True)
    if destination is None and not as_json:
        _show_cells(pattern)
    rescue.exit_if_needed()


def _show_cells(pattern: Pattern) -> None:
    """Draw the soup as `render` would with no options."""
    from hashlife.cli.drawing import DrawingOptions

    usual = DrawingOptions(region=None, size=None, scale=None, theme=None, grid=True, style=None)
    click.echo()
    usual.show(pattern)
