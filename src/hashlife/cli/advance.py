import click

from hashlife.cli import options, output
from hashlife.cli.options import Destination, Reader
from hashlife.cli.progress import progress_bar


@click.command()
@click.argument("source")
@click.argument("count", type=options.COUNT)
@click.option(
    "-o", "--output", "file", metavar="FILE", help="Write the result here; - is standard output."
)
@options.to_format
@options.json_flag
@options.reads_patterns
def advance(
    reader: Reader, source: str, count: int, file: str | None, to: str | None, as_json: bool
) -> None:
    """Run a pattern for COUNT generations.

    \b
    Examples:
      hashlife advance gosper-glider-gun 2^100
      hashlife advance acorn 5206 -o ash.rle
      hashlife advance soup.rle 1e6 --rule HighLife --json
    """
    if to and file is None:
        raise click.UsageError("--to needs -o FILE, or -o - for standard output")
    destination = None if file is None else Destination.of(file, to)
    pattern = reader.load(source)
    with progress_bar(count, "generation") as progress:
        pattern = pattern.advance(count, progress=progress)
    if destination:
        destination.write(pattern)
    piped = destination is not None and destination.path is None
    if as_json or not piped:
        output.show(output.summary(source, pattern), as_json, err=piped)
