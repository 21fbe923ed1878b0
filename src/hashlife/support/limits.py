"""The largest inputs and outputs that are accepted. docs/reference/limits.md explains each."""

FILE_BYTES = 2**30
"""The size of a pattern file, before or after gunzip, read or written."""

COUNT_EXPONENT = 200_000
"""A count is at most two to this power."""

TREE_LEVELS = 250_000
"""A macrocell's depth, and the bits in a position or generation."""

RLE_RUNS = 250_000_000
"""Runs of live cells written as RLE."""

GRID_CELLS = 10**9
"""The area of a box written cell by cell: as plaintext, Life 1.05 or a NumPy array."""

LISTED_CELLS = 50_000_000
"""Live cells written as Life 1.06."""

APGCODE_PERIOD = 20_000
"""How long `convert --to apgcode` waits for a pattern to come back."""

APGCODE_CELLS = 500_000
"""Population times period, of an object that is given an apgcode or split for a census."""

APGCODE_SIDE = 10_000
"""Width or height of an object that is given an apgcode."""

STUDIED_GENERATIONS = 2**22
"""The default limit of `lifespan` and `identify`, not counting jumps over what is proved."""

STUDIED_IN_ANY_FAMILY = 2**17
"""The default limit of `identify` under a rule with more states or a longer reach."""

STUDIED_POPULATION = 20_000_000
"""`lifespan` and `identify` give up on a pattern that is more populous than this."""

STUDIED_FAR_PARTS = 1000
"""They also give up on one that is over 2^60 across, unless it is in at most this many parts."""

DETAILS_PERIOD = 100_000
DETAILS_CELLS = 10**9
"""The period, and the population times the period, of an object whose details are worked out."""

OBJECT_PERIOD = 1024
"""The longest period that `find` and `rewind` look for, and the most phases that `find` takes."""

LISTED_MATCHES = 10**6
"""The matches that `find --json` lists unless it is asked for more. It counts them all."""

SPLIT_CELLS = 20_000_000
"""The population of a pattern that is split into components, or turned on a hexagonal grid."""

COMPONENT_DISTANCE = 1000
"""How far apart cells may be and still count as connected."""

SOUP_CELLS = 2**30
SOUP_SIDE = 2**24
"""The area of a soup, and its width or height."""

SYMMETRIC_SOUP_CELLS = 2**24

SEED_CHARACTERS = 200
"""The length of a seed that is text."""

SEARCH_SOUP_CELLS = 2**18
"""The area of a soup in a search."""

SEARCH_POPULATION = 100_000
"""A search gives up on a soup that has this many more cells than its area."""

SEARCH_LISTED = 1000
"""The soups that a search lists for each way of not settling. It counts them all."""

SEARCH_TOP = 10_000
"""The longest-lived soups that a search can be asked to keep."""

SEARCH_NUMBER_BITS = 1024
"""The bits in the seed or the limit of a search."""

SEARCH_ATTEMPTS = 3
"""The times that a search submits a batch whose workers die."""

SEARCH_KINDS = 1_000_000
"""Different objects in a search's census."""

SEARCH_RECOUNTED = 250_000
"""The soups of an older checkpoint or pickle that are run again, to find their diehards."""

BOX_CELLS = 64
"""The area of a box whose patterns are all searched."""

BOX_ARRANGEMENT_BITS = 44
"""Such a box can be filled in at most two to this power of ways."""

PICTURE_PIXELS = 2**26
PICTURE_SIDE = 2**14
"""The area of a picture, and its width or height."""

COMPARED = 256
"""The panels in a picture, or the patterns in a plot."""

TEXT_SIDE = 2000
"""Columns or rows of a picture or plot in text."""

SVG_SHAPES = 2_000_000
"""Runs of like pixels in an SVG picture."""

GIF_FRAMES = 5000
GIF_PIXELS = 2**30
"""The frames of an animation, and the pixels in all of them."""

AGE_CAP = 100_000
"""The highest age that can be asked for."""

PLOT_POINTS = 1_000_000
"""Populations in one plot."""

RULE_LENGTH = 1000
NEIGHBOURHOOD_DIGITS = 250_500
"""Characters in a rule string, and on top of those the digits after its "N@" or "NW"."""

RULE_FILE_CHARACTERS = 2**23
TABLE_TRANSITIONS = 1_000_000
"""The length of a rule file, and its table's transitions with symmetries and variables expanded."""

RULE_RADIUS = 500
"""The radius of a Larger than Life rule."""

ANTS = 10_000
"""Ants on one plane."""

ANT_RULE_LENGTH = 250_000
ANT_COLOURS = 256
ANT_STATES = 64

ANT_PERIOD = 2**21
"""The longest period that is found and jumped, times the number of ants that travel together."""

ANT_JUMPS = 1000
JUMPS_PER_ANT = 5
"""Several ants may make this many jumps, and that many more each, in a run's first thousandth."""

ANT_LOOKAHEAD = 2**20
"""Steps past the current one within which a highway is looked for."""

ANT_ROAD_EXPONENT = 20_000
"""A highway is drawn, written or crossed only if it has at most two to this power of periods."""

GUI_UPLOAD_BYTES = 2**26
"""The size of a file or text that the GUI's page sends."""

NOTEBOOK_UPLOAD_BYTES = 2**23
"""The same in a notebook, whose server takes no message of over 10 MiB."""

GUI_UNDOS = 200
"""Changes that the page can undo."""

LEAST_MEMORY = 2**20
MOST_THREADS = 256
