"""Every benchmark: its workload, its peers and its goal. docs/performance.md tells how to run them.

harness.py says what a Row is. Its job is from commands.py or calls.py, and so are its programs, or
from programs.py.
"""

from pathlib import Path

import hashlife
from tests.benchmarks import calls, commands, programs
from tests.benchmarks.calls import SmallCall
from tests.benchmarks.commands import Advance, Moved, Soup, at_size, torus
from tests.benchmarks.harness import Goal, Program, Row, Table, on_each_kernel, processor_time
from tests.benchmarks.programs import (
    HASHLIFE,
    LIFELIB_TILES,
    bgolly,
    commit,
    hashlife_with,
    lifelib,
)
from tests.support import identities
from tests.support.external import CORPUS, GOLLY

PATTERNS = GOLLY / "Patterns"
TWINPRIMES = PATTERNS / "Life/Miscellaneous/twinprimes.rle"
PROPAGATOR = PATTERNS / "HashLife/linear-propagator-p237228340.mc.gz"
GALAXY = PATTERNS / "HashLife/metapixel-galaxy.mc.gz"
METHUSELAHS = PATTERNS / "Life/Methuselahs"
CATERPILLAR = CORPUS / "large/caterpillar.mc.gz"
DEMONOID = CORPUS / "large/0hd-demonoid-p438852.mc.gz"
GEMINI = CORPUS / "large/gemini.mc.gz"
LOOPSHIP = CORPUS / "large/loopship2000260c40007022.mc.gz"
PI = CORPUS / "large/pi.mc.gz"

GOLLY_HASHLIFE = bgolly("HashLife")
QUICKLIFE = bgolly("QuickLife")
LIFELIB = lifelib("lifelib HashLife", layers=1)
STREAMLIFE = lifelib("lifelib StreamLife", layers=-1)
ONE_THREAD = hashlife_with("--threads 1")
ONE_WORKER = hashlife_with("--workers 1")

# QuickLife would take hours on large patterns, or cannot read a macrocell.
HASHING = (GOLLY_HASHLIFE, LIFELIB, STREAMLIFE)
STEPPING = (QUICKLIFE, LIFELIB, GOLLY_HASHLIFE)
FASTEST = Goal(ratio=1)


def advance(group, name, source, generations, peers, rounds=2, patience=90):
    job = Advance(source, generations)
    return Row(group, name, job, HASHLIFE, peers, FASTEST, rounds=rounds, patience=patience)


def streams(name, source, generations, *peers):
    """These take the peers up to minutes, so each has only those that do best on it."""
    return advance("streams", name, source, generations, peers, rounds=1)


# Each is scaled until the best peer needs about three seconds or more.
REGULAR = [
    ("twinprimes", TWINPRIMES, 2**20),
    ("metapixel-parity64", PATTERNS / "HashLife/metapixel-parity64.mc.gz", 2**22),
    ("metacatacryst", PATTERNS / "HashLife/metacatacryst.mc", 2**32),
    ("demonoid", PATTERNS / "HashLife/demonoid-c512-hashlife-friendly.mc.gz", 2**19),
    ("Gemini", GEMINI, 2**15),
    ("pi", PI, 2**28),
    ("Caterpillar", CATERPILLAR, 2**7),
    ("gotts-dots", PATTERNS / "HashLife/gotts-dots.mc", 2**40),
]
CHAOTIC = [
    ("Life soup 4096², young", Soup(4096), 2**12, (LIFELIB_TILES, *STEPPING)),
    (
        "Life soup 2048², old",
        Soup(2048),
        2**20,
        (LIFELIB, LIFELIB_TILES, QUICKLIFE, GOLLY_HASHLIFE),
    ),
    ("HighLife soup 4096²", Soup(4096, "B36/S23"), 2**14, STEPPING),
    ("Day & Night soup 2048²", Soup(2048, "B3678/S34678"), 2**14, STEPPING),
    ("B34/S34 soup 64²", Soup(64, "B34/S34"), 2**13, STEPPING),
    ("B346/S34 soup 64²", Soup(64, "B346/S34"), 2**13, STEPPING),
]
ADVANCING = [
    streams("0hd Demonoid", DEMONOID, 438_852, STREAMLIFE, GOLLY_HASHLIFE),
    streams("0hd Demonoid, moved", Moved(DEMONOID), 438_852, STREAMLIFE),
    streams("linear propagator", PROPAGATOR, 237_228_340, STREAMLIFE),
    streams("linear propagator, moved", Moved(PROPAGATOR), 237_228_340, STREAMLIFE),
    streams("loopship", LOOPSHIP, 2**23, GOLLY_HASHLIFE, LIFELIB),
    streams("Gemini", GEMINI, 2**20, GOLLY_HASHLIFE),
    *(advance("regular", *workload, HASHING) for workload in REGULAR),
    *(advance("chaotic", *workload) for workload in CHAOTIC),
    advance("torus", "Life soup 2048²", torus(2048, "B3/S23"), 2**11, (QUICKLIFE,), patience=20),
    advance("files", "8192² soup as RLE", Soup(8192), 0, (GOLLY_HASHLIFE, QUICKLIFE)),
    advance("small", "Gosper gun", "gosper-glider-gun", 2**1000, (GOLLY_HASHLIFE, LIFELIB)),
    advance("small", "Lidka", METHUSELAHS / "lidka-predecessor.rle", 2**30, HASHING),
]


def capped(name, path, generations):
    job = Advance(path, generations, is_capped=True)
    return Row("capped", name, job, HASHLIFE, (GOLLY_HASHLIFE,), FASTEST, rounds=1, patience=12)


NEARLY_ONE_JUMP = Goal(ratio=1 / 1.3)


def checkpointed(name, source, generations, goal=NEARLY_ONE_JUMP):
    job = commands.AdvanceOnOneThread(source, generations)
    return Row("checkpoint", name, job, programs.WITH_CHECKPOINT, (HASHLIFE,), goal, rounds=2)


CHECKPOINTS = [
    checkpointed("Gosper gun", "gosper-glider-gun", 2**1000, goal=None),
    checkpointed("twinprimes", TWINPRIMES, 2**21),
    checkpointed("Gemini", GEMINI, 2**23),
    checkpointed("Life soup 8192²", Soup(8192), 2**16),
    checkpointed("B34/S34 soup 64²", Soup(64, "B34/S34"), 20_000),
    checkpointed("B34/S34 torus 1024²", torus(1024, "B34/S34"), 2**18),
]


def reported(name, source, generations):
    job = commands.AdvanceOnOneThread(source, generations)
    return Row("reports", name, job, programs.WITH_REPORTS, (HASHLIFE,), NEARLY_ONE_JUMP, rounds=2)


REPORTS = [
    reported("twinprimes", TWINPRIMES, 2**21),
    reported("twinprimes, odd strides", TWINPRIMES, 10**6),
    reported("metapixel gun", PATTERNS / "HashLife/metapixel-p216-gun.mc.gz", 2**26),
    reported("metacatacryst, odd strides", PATTERNS / "HashLife/metacatacryst.mc", 4 * 10**9),
    reported("Life soup 8192²", Soup(8192), 2**16),
]


def stepped(name, source, generations, *algorithms, every=1, options=()):
    job = commands.AdvanceInSteps(source, generations, options, every=every)
    peers = tuple(map(programs.bgolly_in_steps, algorithms))
    return Row("steps", name, job, HASHLIFE, peers, FASTEST, patience=10)


STEPS = [
    stepped("Gosper gun", "gosper-glider-gun", 2**17, "HashLife", "QuickLife"),
    stepped("p690 gun", PATTERNS / "Life/Guns/2c5-spaceship-gun-p690.rle", 2**14, "QuickLife"),
    stepped("spider rake", PATTERNS / "Life/Rakes/spider-rake.rle", 2**16, "QuickLife", "HashLife"),
    stepped("Life soup 16²", Soup(16), 2**20, "QuickLife"),
    stepped("Life soup 256²", Soup(256), 2**18, "QuickLife"),
    stepped("Life soup 2048²", Soup(2048), 2**12, "QuickLife"),
    stepped(
        "WireWorld primes, every 64",
        PATTERNS / "WireWorld/primes.mc",
        2**18,
        "RuleLoader",
        every=64,
        options=("--rules", GOLLY / "Rules"),
    ),
]


def states(name, soup, generations, algorithm, lifelib_rule, layers):
    job = Advance(soup, generations, ("--markings",))
    peers = bgolly(algorithm), lifelib("lifelib", layers, lifelib_rule)
    return Row("states", name, job, HASHLIFE, peers, FASTEST)


def ranged(name, source, generations):
    job = Advance(source, generations)
    return Row("range", name, job, HASHLIFE, (bgolly("Larger than Life"),), FASTEST, (ONE_THREAD,))


def tabled(file, generations, group="tables", goal=FASTEST):
    job = Advance(PATTERNS / file, generations, ("--rules", GOLLY / "Rules"))
    peers = (bgolly("RuleLoader"),)
    # At the tiny size, a Life pattern would stand in for a file as large as this one.
    has_tiny_size = not file.endswith(".mc.gz")
    return Row(group, file, job, HASHLIFE, peers, goal, (ONE_THREAD,), has_tiny_size=has_tiny_size)


FAMILIES = [
    states("Brian's Brain, soup 256²", Soup(256, "/2/3"), 2**10, "Generations", "g3b2s", 2),
    states("Star Wars, soup 256²", Soup(256, "345/2/4"), 2**11, "Generations", "g4b2s345", 3),
    states("LifeHistory, soup 512²", Soup(512, "LifeHistory"), 2**10, "RuleLoader", "b3s23", 2),
    ranged("Bugs, torus 1024²", torus(1024, "R5,C0,M1,S34..58,B34..45,NM"), 2**10),
    ranged("Bugsmovie, torus 1024²", torus(1024, "R10,C0,M1,S123..212,B123..170,NM"), 2**9),
    ranged("Waffle, torus 1024²", torus(1024, "R7,C0,M1,S100..200,B75..170,NM"), 2**9),
    ranged("lasting chaos, torus 1024²", torus(1024, "R20,C0,M1,S420..840,B336..840,NM"), 2**9),
    ranged("circle with 5 states, torus 512²", torus(512, "R7,C5,M0,S45..90,B50..85,NC"), 2**8),
    ranged("GunCollection", PATTERNS / "Larger-than-Life/GunCollection.rle", 2**11),
    ranged("R100-NN-bug", PATTERNS / "Larger-than-Life/R100-NN-bug.rle", 2**8),
    ranged("R500-alien-bug", PATTERNS / "Larger-than-Life/R500-alien-bug.rle", 2**5),
    tabled("WireWorld/primes.mc", 2**22),
    tabled("Loops/Evoloop.rle", 2**14),
    tabled("Loops/Langtons-Loops.rle", 2**32),
    # These gain least. A worm changes one cell at a time, so its steps are taken one by one.
    tabled("Self-Rep/Devore/Devore-rep.rle", 2**23, "slowest_tables"),
    tabled("Self-Rep/Codd/Goucher-replicator.mc.gz", 2**21, "slowest_tables"),
    tabled("Patersons-Worms/worm-1042015.rle", 2**21, "slowest_tables"),
    # A wider choice: more states, a torus, and runs so short that starting Python is much of them.
    tabled("Loops/SDSR-Loop.rle", 2**13, "other_tables", None),
    tabled("Loops/Tempesti-Loop.rle", 2**15, "other_tables", None),
    tabled("Self-Rep/Devore/Devore-rep.rle", 2**20, "other_tables", None),
    tabled("Self-Rep/Codd/golly-constructor.rle.gz", 2**20, "other_tables", None),
    tabled("Margolus/HPP_large.rle", 2**9, "other_tables", None),
    tabled("Patersons-Worms/worm-1042015.rle", 2**19, "other_tables", None),
]


def search(name, ours, peer, ratio):
    return Row("search", name, commands.Search(1_000_000), ours, (peer,), Goal(ratio), rounds=2)


SEARCHES = [
    search("one core", ONE_WORKER, calls.LIFELIB_ADVANCING_SOUPS, 22),
    search("two cores", hashlife_with("--workers 2"), ONE_WORKER, 1.8),
    search("Dask", programs.TWO_DASK_WORKERS, ONE_WORKER, 1.8),
]


def small_call(name, *call, **options):
    job = SmallCall(*call, **options)
    return Row("calls", name, job, calls.OURS, (calls.LIFELIB,), FASTEST, rounds=7)


def lifelib_loads(text):
    return calls.shared_lifetree().pattern(text)


HEADER = "x = 8, y = 8, rule = B3/S23\n"
SMALL_CALLS = [
    small_call("p[1]", calls.one_soup, lambda p: p[1]),
    small_call("p[100]", calls.one_soup, lambda p: p[100]),
    small_call("loads, runs alone", calls.text_of_soup(), hashlife.loads, lifelib_loads),
    small_call("loads, with a header", calls.text_of_soup(HEADER), hashlife.loads, lifelib_loads),
    small_call("union, p | q", calls.two_soups, lambda p, q: p | q),
    small_call("intersection, p & q", calls.two_soups, lambda p, q: p & q),
    small_call("hash(p)", calls.one_soup, hash, lambda p: p.digest(), answer=type),
    small_call(
        "place a glider, advance by 64, and count",
        calls.soup_and_glider,
        lambda p, glider: (p | glider.translate(-7, -9))[64].population,
        lambda p, glider: (p | glider.shift(-7, -9))[64].population,
        answer=int,
    ),
    small_call(
        "the apgcode of a beehive",
        calls.somewhere("beehive"),
        lambda p: p.dumps("apgcode"),
        lambda p: p.apgcode,
        answer=str.strip,
    ),
    small_call(
        "identify a pulsar",
        calls.somewhere("pulsar"),
        calls.our_identity,
        calls.lifelibs_identity,
        answer=tuple,
    ),
]


def start_up(name, job, goal=None):
    return Row("start_up", name, job, HASHLIFE, (programs.IMPORTING_CLICK,), goal, rounds=21)


SHORT_SCRIPT = "import hashlife; print(hashlife.load('glider')[{size}].population)"
START_UP = [
    start_up("convert a glider's RLE", commands.Convert(is_tidy=True), Goal(1 / 1.7)),
    start_up("convert an untidy one", commands.Convert(is_tidy=False)),
    start_up("advance a glider", Advance("glider", 4)),
    *(
        Row("start_up", name, job, HASHLIFE, (commit("9fa6e2b"),), Goal(0.95), rounds=41)
        for name, job in {
            "convert, against a commit": commands.Convert(is_tidy=True),
            "advance, against a commit": Advance("glider", 4),
            "a script, against a commit": commands.Script(SHORT_SCRIPT, 4, 4),
        }.items()
    ),
]


def identify(row, start):
    return Row(
        "identify",
        f"{Path(row['file']).name}, from {start}",
        commands.Identify(row, start),
        HASHLIFE,
        (programs.ADVANCING_A_PERIOD,),
        Goal(ratio=1 / 3, seconds=3),
        rounds=1,
        has_tiny_size=start == 7 and row["file"].startswith("lifewiki"),
    )


def ark(name, regular_from, goal=None):
    job = commands.ProveGrowth(METHUSELAHS / f"{name}.rle", regular_from)
    return Row("prove", name, job, HASHLIFE, goal=goal, rounds=1, has_tiny_size=name == "ark1")


PROOFS = [
    Row(
        "prove",
        "52513M",
        commands.ProveLifespan("52513M"),
        HASHLIFE,
        (QUICKLIFE,),
        Goal(2),
        rounds=7,
    ),
    ark("ark1", 736_692, Goal(seconds=3)),
    ark("ark2", 8_120_878),
    *(identify(row, start) for row in identities.ROWS for start in (0, 7, 300)),
]

CIRCUITS = {"metapixel-galaxy": GALAXY, "linear propagator": PROPAGATOR, "pi": PI, "Gemini": GEMINI}
FINDING = [
    Row("find", name, calls.FindEaters(path), calls.OURS, (calls.LIFELIB,), Goal(3))
    for name, path in CIRCUITS.items()
]

THINGS_TO_DRAW = {
    "soup 4096²": lambda setting: Soup(4096).pattern(setting),
    "ages of soup 2048²": lambda setting: hashlife.ages(Soup(2048).pattern(setting), 200),
    "gun at 2^100": lambda _: hashlife.load("gosper-glider-gun").advance(2**100),
    "LLRR at 10^8": lambda setting: hashlife.Ant("LLRR").advance(setting.size(10**8, 10**4)),
    "Caterpillar": lambda setting: hashlife.load(at_size(CATERPILLAR, setting)),
    "metapixels": lambda setting: hashlife.load(at_size(GALAXY, setting)),
}
DRAWING = [
    # There is one round, since only the first finds nothing cached.
    Row(
        "draw",
        "Caterpillar, first picture",
        calls.FirstPicture(CATERPILLAR),
        calls.OURS,
        (calls.LOADING,),
        FASTEST,
        rounds=1,
    ),
    *(
        Row(
            "draw",
            f"{name}, zoom 2^{zoom}",
            calls.Zoom(make, zoom),
            calls.OURS,
            rounds=5,
            has_tiny_size=zoom in (0, 90),
        )
        for name, make in THINGS_TO_DRAW.items()
        for zoom in (0, 1, 2, 3, 4, 5, 8, 90)
    ),
]

ARRAYS_AND_TEXT = [
    Row("arrays", "torus 512²", calls.StepArray(512, 2**10), calls.OURS, (calls.NUMPY,), FASTEST),
    *(
        Row(
            "arrays",
            f"tori of {side}², ten steps",
            calls.StepStack(boards, side, 10),
            calls.OURS,
            (calls.NUMPY,),
            Goal(10),
        )
        for boards, side in [(100_000, 32), (100_000, 16)]
    ),
    *(
        Row("text", f"soup 2048² as {format}", calls.WriteAndRead(Soup(2048), format), calls.OURS)
        for format in ("rle", "plaintext", "macrocell")
    ),
]

ANT = Row(
    "ant", "LLRR", calls.StepAnt("LLRR", 3 * 10**8, 2**21), calls.OURS, (calls.C_LOOP, calls.BGOLLY)
)

FRAMES = [
    Row("gui", name, job, calls.OURS, rounds=1)
    for name, job in {
        "gun": calls.Frames(least_in_any_second=30),
        "soup 512²": calls.Frames(has_soup=True, least_in_any_second=30),
        "soup 512², by age": calls.Frames(has_soup=True, is_by_age=True),
    }.items()
]


def since(revision, name, job, ratio=0.9):
    """The default goal is to be no slower, to within the noise."""
    return on_each_kernel(Row("commits", name, job, HASHLIFE, (commit(revision),), Goal(ratio)))


def search_since(revision, kernel, ratio):
    job = commands.Search(150_000, ("--workers", 1))
    peers = (commit(revision),)
    return Row("commits", f"search, {kernel}", job, HASHLIFE, peers, Goal(ratio), kernel=kernel)


SMALL_SOUPS = """
import hashlife
print(sum(hashlife.soup(8, seed=1, index=index)[100].population for index in range({size})))
"""
COMMITS = [
    *(
        row
        for name, soup, generations, _ in CHAOTIC
        for row in since("9fa6e2b", name, Advance(soup, generations), 1.12)
    ),
    *since("9fa6e2b", "small soups", commands.Script(SMALL_SOUPS, 50_000, 50)),
]


def against_soups(name, job, ratio):
    """The peer is an earlier commit, which does the job's `search` of soups."""
    peer = Program("9fa6e2b searching", lambda job: commit("9fa6e2b").turn_at(job.search))
    return Row("collections", name, job, HASHLIFE, (peer,), Goal(ratio))


COMMITS_SEARCHING = [
    search_since("9fa6e2b", "avx512", 2),
    search_since("9fa6e2b", "avx2", 1.6),
    against_soups("lifespans of a file", commands.ManyLifespans(15_000), 0.35),
    against_soups("candidates of a file", commands.SearchCandidates(15_000), 0.8),
    against_soups("every pattern of a box", commands.SearchBox(), 15),
]

TABLES = [
    Table("Advancing patterns", "seconds", ADVANCING),
    Table("Under a memory cap", "seconds", [capped(*workload) for workload in REGULAR]),
    Table("With a checkpoint", "seconds", CHECKPOINTS, processor_time),
    Table("With 16 reports", "seconds", REPORTS, processor_time),
    Table("A row at every step", "seconds", STEPS),
    Table("Other families of rules", "seconds", FAMILIES),
    Table("Searching soups", "how many a second", SEARCHES),
    Table("Small calls", "microseconds", SMALL_CALLS, processor_time),
    Table("Starting up", "milliseconds", START_UP, processor_time),
    Table("Proving and identifying", "seconds", PROOFS),
    Table("Finding every eater", "milliseconds", FINDING, processor_time),
    Table("Drawing at 1920x1080", "milliseconds", DRAWING),
    Table("Arrays and text", "milliseconds", ARRAYS_AND_TEXT),
    Table("An ant's steps", "how many a second", [ANT]),
    Table("The GUI's frames at 1920x1080", "how many a second", FRAMES),
    Table("Against earlier commits", "seconds", COMMITS),
    Table("Searching, against earlier commits", "how many a second", COMMITS_SEARCHING),
]
