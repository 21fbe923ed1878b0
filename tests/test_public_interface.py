"""Pins what the user docs show: names, parameters, commands, options and JSON keys.

Main counts as released, and a program that follows the user docs keeps working. So something that
is removed or renamed fails here, and something that is added does not. Add a name to these tables
when the docs first show it. Change or remove one only where users gain, and give the upgrade step
in CHANGELOG.md. Whatever the docs do not show may change freely, and no code is kept for it.
"""

import inspect
import re
from inspect import Parameter
from operator import attrgetter

import click
import pytest

import hashlife
from hashlife import Ant, load
from hashlife.cli.group import program
from tests.support import records
from tests.support.released import last_status

# Python

SIGNATURES = """
ages(pattern, count=0, *, cap=100, progress=None)
animate(thing, frames=None, *, step=1, follow=False, delay=0.06, region=None, size=None,
    scale=None, theme="light", grid=True, focus=False, caption=False, hexagons=True, progress=None)
configure(*, memory=None, threads=None, engine="auto")
draw(thing, *, region=None, size=None, scale=None, theme="light", grid=True, focus=False,
    caption=None, hexagons=True, titles=None, columns=None)
envelope(pattern, count, *, progress=None)
find(pattern, wanted, *, phases=None)
advance_arrays(arrays, count, rule="B3/S23", *, wrap=False)
population_curves(arrays, count, rule="B3/S23", *, wrap=False)
identify(pattern, *, limit=None, period=None, details=False, timeout=None, progress=None)
lifespan(pattern, *, limit=None, timeout=None, progress=None)
lifespans(patterns, *, limit=None)
load(source, *, format=None, rule=None, markings=True)
load_all(source, *, format=None, rule=None, markings=True, on_error=None)
loads(text, *, format=None, rule=None, markings=True)
name_of(apgcode)
patterns(query=None, kind=None)
play(thing, generations=None, *, step=1, delay=0.05, style=None, theme="dark", paused=False)
plot(pattern, count, *, step=None, log=None, titles=None, progress=None)
replace(pattern, wanted, replacement, *, phases=None)
rewind(pattern, count, *, progress=None)
search_soups(soups=None, *, seed=None, size=16, density=0.5, symmetry="C1", all=False, cells=None,
    candidates=None, rule=None, limit=None, top=10, checkpoint=None, workers=None, scheduler=None,
    progress=None)
soup(size=16, density=0.5, *, seed=None, index=0, rule="B3/S23", symmetry="C1")
trail(thing, count=0, *, length=16, progress=None)
view(thing=None, *, step=1, height=520, theme=None)
Ages.advance(count, *, progress=None)
Animation.gif()
Animation.save(path)
Ant(rule="RL", *, ants=((0, 0, "N"),), board=None, start=None)
Ant.advance(count, *, progress=None, checkpoint=None)
Ant.to_pattern(colour=None)
Ant.dumps(format="rle", *, bare=False)
Ant.save(path, format=None, *, bare=False)
Box(x, y, width, height)
Box.grown(dx, dy)
Findings(soups, seed, size, density, symmetry, rule, outcomes, census, longest, rare, unsettled)
Highway(onset, period, displacement)
Identity(kind, period=None, displacement=None, apgcode=None, speed=None, lifespan=None,
    growth_order=None)
Lifespan(outcome, proved=False, lifespan=None, final_population=None, ships=None, census=None,
    peak_population=None, peak_generation=None, escaping=None)
Match(x, y, orientation, phase)
Matches.replace(replacement)
ParseError(reason, source, line, column)
Pattern.from_cells(cells, rule="B3/S23")
Pattern.from_numpy(array, rule="B3/S23")
Pattern.advance(count, *, progress=None, checkpoint=None)
Pattern.run(count, *, every=None, doubling=False, progress=None, checkpoint=None)
Pattern.cells()
Pattern.to_numpy(box=None)
Pattern.crop(x, y, width, height)
Pattern.translate(dx, dy)
Pattern.rotate(degrees)
Pattern.flip(axis)
Pattern.transpose()
Pattern.canonical()
Pattern.components(distance=1)
Pattern.state_at(x, y)
Pattern.layer(state)
Pattern.with_state(state)
Pattern.cells_with_states()
Pattern.with_rule(rule)
Pattern.on_board(width, height)
Pattern.with_notes(*, name=..., author=..., comments=...)
Pattern.dumps(format="rle", *, bare=False)
Pattern.save(path, format=None, *, bare=False)
Picture.image()
Picture.png()
Picture.svg()
Picture.text(size=None, *, style="text", colour=False)
Picture.save(path)
Plot(generations, populations, log, title)
Plot.csv()
Plot.draw(axes)
Plot.png(size=None, *, theme="light")
Plot.svg(size=None, *, theme="light")
Plot.text(size=(80, 24), *, braille=False)
Plot.save(path, size=None, *, theme="light")
Rule(text)
Ships(apgcode, speed, direction, count)
Trail.advance(count, *, progress=None)
"""


def small_search():
    return hashlife.search_soups(20, seed=1, limit=500, workers=1)


def blocks_in_a_gun():
    return hashlife.find(load("gosper-glider-gun"), load("block"))


DETAILS = "heat volatility rotor stator mod min_rule max_rule min_isotropic_rule max_isotropic_rule"

# Each class has a function that makes one, and the attributes that it has besides those above.
ATTRIBUTES = {
    "Ages": (lambda: hashlife.ages(load("glider")), "pattern cap get items keys values"),
    "Animation": (lambda: hashlife.animate(load("blinker")), "size generations"),
    "Ant": (
        Ant,
        "rule board steps ants states stopped colours population bounding_box highway cycle",
    ),
    "AntCycle": (lambda: Ant("{{{1,2,0},{1,2,0}}}").cycle, "onset period"),
    "Box": (lambda: load("glider").bounding_box, "x y width height"),
    "Findings": (
        small_search,
        "soups seed size density symmetry rule outcomes census longest rare unsettled "
        "growth ash_beside_growth diehards cells",
    ),
    "Highway": (lambda: Ant().advance(1).highway, "onset period displacement"),
    "Identity": (
        lambda: hashlife.identify(load("glider")),
        "kind period displacement apgcode speed lifespan growth_order emits becomes "
        f"final_population {DETAILS}",
    ),
    "Lifespan": (
        lambda: hashlife.lifespan(load("glider")),
        "outcome proved lifespan final_population ships census peak_population peak_generation "
        "escaping regular_from initial_population limit reached",
    ),
    "Match": (lambda: next(iter(blocks_in_a_gun())), "x y orientation phase"),
    "Matches": (blocks_in_a_gun, "count pattern"),
    "ParseError": (lambda: hashlife.ParseError("why", "file", 1, 2), "reason source line column"),
    "Pattern": (
        lambda: load("glider"),
        "rule generation population bounding_box name author comments states",
    ),
    "Picture": (lambda: hashlife.draw(load("glider")), "size region"),
    "Plot": (lambda: hashlife.plot(load("glider"), 4), "generations populations log title series"),
    "Rule": (lambda: load("glider").rule, "states board"),
    "Ships": (
        lambda: hashlife.lifespan(load("glider")).escaping[0],
        "apgcode speed direction count",
    ),
    "Trail": (lambda: hashlife.trail(load("glider")), "pattern length"),
}

# The classes of these have no public name, but users are handed them.
UNNAMED_ATTRIBUTES = {
    "an ant's position": (lambda: Ant().ants[0], "x y heading"),
    "a long-lived soup": (lambda: small_search().longest[0], "index lifespan rle soup_id source"),
    "a rare object": (lambda: small_search().rare[0], "apgcode count index rle soup_id source"),
    "an unsettled soup": (
        lambda: small_search().unsettled[0],
        "index outcome limit rle soup_id source",
    ),
    "a search's status": (last_status, "soups rate best unsettled"),
}

# Operators, and the methods through which Jupyter shows a picture.
SPECIAL_METHODS = {
    "Ages": "__getitem__ __iter__ __len__ __bool__ _repr_png_",
    "Animation": "_repr_html_",
    "Ant": "__eq__ __hash__ _repr_png_",
    "Matches": "__iter__ _repr_html_",
    "Pattern": (
        "__getitem__ __iter__ __contains__ __bool__ __or__ __and__ __sub__ __xor__ __eq__ "
        "__le__ __hash__ _repr_png_"
    ),
    "Picture": "_repr_png_",
    "Plot": "_repr_png_",
}

BASES = {
    "HashlifeError": [Exception],
    "ArgumentError": [hashlife.HashlifeError, ValueError],
    "FileError": [hashlife.HashlifeError, OSError],
    "ParseError": [hashlife.HashlifeError, ValueError],
    "RuleError": [hashlife.HashlifeError, ValueError],
    "LimitError": [hashlife.HashlifeError],
    "MemoryLimitError": [hashlife.LimitError],
    "HashlifeWarning": [UserWarning],
    "Box": [tuple],
    "Rule": [str],
}

PINNED_CALLS = dict(re.findall(r"(?ms)^([\w.]+)(\(.*?\))$", SIGNATURES))
PINNED_NAMES = {name.partition(".")[0] for name in [*PINNED_CALLS, *ATTRIBUTES, *BASES]}


def parameters_of(function):
    parameters = inspect.signature(function).parameters
    return {name: parameter for name, parameter in parameters.items() if name != "self"}


def positional(parameters):
    return [name for name in parameters if parameters[name].kind is not Parameter.KEYWORD_ONLY]


@pytest.mark.parametrize("name", sorted(PINNED_NAMES))
def test_a_name_is_public(name):
    assert name in hashlife.__all__
    assert name in dir(hashlife)
    assert callable(getattr(hashlife, name))


@pytest.mark.parametrize("name", PINNED_CALLS)
def test_every_call_that_worked_still_means_the_same(name):
    pinned = parameters_of(eval(f"lambda {' '.join(PINNED_CALLS[name][1:-1].split())}: None"))
    present = parameters_of(attrgetter(name)(hashlife))

    assert positional(present)[: len(positional(pinned))] == positional(pinned)
    for parameter in pinned.values():
        assert parameter.name in present
        assert present[parameter.name].kind in (parameter.kind, Parameter.POSITIONAL_OR_KEYWORD)
        if parameter.default is not Parameter.empty:
            assert present[parameter.name].default == parameter.default
    for added in present.keys() - pinned.keys():
        takes_the_rest = present[added].kind in (Parameter.VAR_POSITIONAL, Parameter.VAR_KEYWORD)
        assert takes_the_rest or present[added].default is not Parameter.empty


@pytest.mark.parametrize("name", ATTRIBUTES | UNNAMED_ATTRIBUTES)
def test_attributes(name):
    make, attributes = (ATTRIBUTES | UNNAMED_ATTRIBUTES)[name]
    made = make()
    if name in ATTRIBUTES:
        assert isinstance(made, getattr(hashlife, name))
    for attribute in attributes.split():
        assert hasattr(made, attribute), attribute


@pytest.mark.parametrize("name", SPECIAL_METHODS)
def test_special_methods(name):
    for method in SPECIAL_METHODS[name].split():
        found = inspect.getattr_static(getattr(hashlife, name), method, None)
        assert found is not None, method
        assert found is not vars(object).get(method), method


@pytest.mark.parametrize("name", BASES)
def test_base_classes(name):
    for base in BASES[name]:
        assert issubclass(getattr(hashlife, name), base)


# The command line

SOURCE_OPTIONS = "--rule= --board= --from= --memory= --threads= --rules= --markings --no-markings"
OUTPUT_OPTIONS = "-o= --output= --to= --force"
VIEW_OPTIONS = "--region= --size= --scale= --grid --no-grid --theme= --style="

# Each command has its arguments, as its help shows them, and its options. = marks one with a value.
COMMANDS = {
    "advance": (
        "SOURCE COUNT",
        f"{SOURCE_OPTIONS} {OUTPUT_OPTIONS} --stats --json --engine= --every= --doubling "
        "--absolute --checkpoint= --region= -g= --generations= --bare",
    ),
    "ant": (
        "COUNT",
        f"{OUTPUT_OPTIONS} {VIEW_OPTIONS} --rule= --ant= --board= --start= --from= --json "
        "--memory= --play --step= --frames= --delay= -g= --generations= --bare --caption "
        "--checkpoint=",
    ),
    "convert": ("SOURCE... [DEST]", f"{SOURCE_OPTIONS} {OUTPUT_OPTIONS} --into= --bare"),
    "find": (
        "SOURCE OBJECT",
        f"{SOURCE_OPTIONS} {OUTPUT_OPTIONS} --replace= --phases= --list= --bare --json",
    ),
    "gui": ("[SOURCE]", f"{SOURCE_OPTIONS} --port= --no-browser"),
    "identify": ("SOURCE...", f"{SOURCE_OPTIONS} --limit= --details --period= --timeout= --json"),
    "info": ("SOURCE...", f"{SOURCE_OPTIONS} --json"),
    "lifespan": ("SOURCE...", f"{SOURCE_OPTIONS} --expect= --limit= --timeout= --json"),
    "patterns": ("[QUERY]", "--kind= --json"),
    "play": (
        "[SOURCE]",
        f"{SOURCE_OPTIONS} --size= --density= --seed= -g= --generations= --delay= --step= "
        "--paused --age --theme= --style=",
    ),
    "plot": (
        "SOURCE COUNT",
        f"{SOURCE_OPTIONS} -o= --output= --step= --log --linear --size= --theme= -g= "
        "--generations= --force",
    ),
    "render": (
        "SOURCE",
        f"{SOURCE_OPTIONS} {VIEW_OPTIONS} -g= --generations= -o= --output= --age --frames= "
        "--step= --delay= --follow --focus --caption --trail= --hexagons --no-hexagons --force",
    ),
    "rules": ("[QUERY]", "--json"),
    "search": (
        "",
        "--soups= --seed= --size= --density= --symmetry= --rule= --limit= --top= --checkpoint= "
        "--workers= --scheduler= --memory= --json",
    ),
    "soup": (
        "[SIZE]",
        f"{OUTPUT_OPTIONS} --density= --seed= --index= --symmetry= --rule= --board= --json "
        "--rules= --bare",
    ),
}

CHOICES = {
    "--engine": "auto hashlife tiles streams",
    "--from": (
        "rle plaintext macrocell life105 life106 apgcode picture grid coordinates dblife mcell"
    ),
    "--style": "blocks braille text",
    "--symmetry": (
        "C1 C2 C4 D2_+ D2_x D4_+ D4_x D8 C2_1 C2_2 C2_4 C4_1 C4_4 D2_+1 D2_+2 D4_+1 D4_+2 D4_+4 "
        "D4_x1 D4_x4 D8_1 D8_4 8x32 4x64 2x128 1x256"
    ),
    "--theme": "light dark",
    "--to": "rle plaintext macrocell life105 life106 apgcode grid",
}

SUMMARY_KEYS = "source rule generation population bounding_box"

# A dot leads into an object, or into the first object of a list.
JSON_KEYS = {
    "advance glider 4": f"{SUMMARY_KEYS} live",
    "advance glider 4 --every 2": SUMMARY_KEYS,
    "advance glider 4 --stats --engine hashlife": (
        f"{SUMMARY_KEYS} stats.engines.hashlife stats.nodes stats.hit_rate stats.collections "
        "stats.peak_memory"
    ),
    "advance glider 4 --stats --engine tiles": "stats.engines.tiles",
    "advance glider 2^40 --stats --board 9": "stats.engines.dense stats.engines.cycle",
    "ant 10": (
        "rule steps population bounding_box ants.x ants.y ants.heading ants.state ants.stopped "
        "highway.onset highway.period highway.displacement cycle"
    ),
    "find gosper-glider-gun block": (
        "source count matches.x matches.y matches.orientation matches.phase"
    ),
    "identify glider": (
        "source kind period displacement apgcode speed lifespan growth_order emits becomes "
        "final_population"
    ),
    "identify glider --details": DETAILS,
    "info glider": f"{SUMMARY_KEYS} format name author comments states live",
    "info unheard-of glider": "source error",
    "lifespan glider": (
        "source outcome proved lifespan final_population ships census peak_population "
        "peak_generation escaping.apgcode escaping.speed escaping.direction escaping.count "
        "regular_from initial_population limit reached"
    ),
    "patterns hwss": "name kind rule description author",
    "rules bugs": "name rule family",
    "search --soups 20 --seed 1 --limit 500 --workers 1": (
        "soups seed size density symmetry rule census "
        "outcomes.dies outcomes.settles outcomes.grows outcomes.unknown "
        "longest.index longest.lifespan longest.rle rare.apgcode rare.count rare.index rare.rle "
        "unsettled.index unsettled.outcome unsettled.limit unsettled.rle "
        "growth ash_beside_growth longest.soup_id rare.soup_id unsettled.soup_id "
        "diehards cells longest.source rare.source unsettled.source"
    ),
    "soup 4": f"{SUMMARY_KEYS} seed soup_id",
}


def options_of(command):
    """Each spelling of each of a command's options, and click's description of the option."""
    parameters = program.get_command(click.Context(program), command).params
    options = [parameter for parameter in parameters if isinstance(parameter, click.Option)]
    return {name: option for option in options for name in option.opts + option.secondary_opts}


@pytest.mark.parametrize("command", COMMANDS)
def test_a_commands_arguments(cli, command):
    """An argument may become optional, and optional ones may follow."""
    usage = cli(command, "--help").stdout.splitlines()[0]
    assert cli(command, "-h").stdout.startswith(usage)
    present = usage.partition("[OPTIONS]")[2].split()
    pinned = COMMANDS[command][0].split()
    assert len(present) >= len(pinned)
    for now, before in zip(present, pinned, strict=False):
        assert now in (before, f"[{before}]", f"{before}...", f"[{before.rstrip('.')}]...")
    assert all(added.startswith("[") for added in present[len(pinned) :])


@pytest.mark.parametrize("command", COMMANDS)
def test_a_commands_options(command):
    present = options_of(command)
    for pinned in COMMANDS[command][1].split():
        name = pinned.removesuffix("=")
        assert name in present
        assert present[name].is_flag == (name == pinned), name
        for choice in CHOICES.get(name, "").split():
            assert present[name].type.convert(choice, present[name], None)
    required = {name for name, option in present.items() if option.required}
    assert required <= {"--soups"}


@pytest.mark.parametrize("command_line", JSON_KEYS)
def test_json_keys(cli, command_line):
    record = records(cli(*command_line.split(), "--json"))[0]
    for path in JSON_KEYS[command_line].split():
        value = record
        for key in path.split("."):
            holder = value[0] if isinstance(value, list) else value
            assert key in holder, path
            value = holder[key]
