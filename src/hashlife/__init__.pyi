# The public names. Type checkers read this file, and so does __init__.py.

from .analysis.results import Identity as Identity
from .analysis.results import Lifespan as Lifespan
from .analysis.results import Ships as Ships
from .ants.highway import Highway as Highway
from .api.ages import Ages as Ages
from .api.ages import ages as ages
from .api.analysis import identify as identify
from .api.analysis import lifespan as lifespan
from .api.ant import Ant as Ant
from .api.building import Match as Match
from .api.building import Matches as Matches
from .api.building import envelope as envelope
from .api.building import find as find
from .api.building import replace as replace
from .api.building import rewind as rewind
from .api.catalogue import name_of as name_of
from .api.catalogue import patterns as patterns
from .api.loading import load as load
from .api.loading import loads as loads
from .api.pattern import Pattern as Pattern
from .api.rule import Rule as Rule
from .api.search import search_soups as search_soups
from .api.showing.pictures import animate as animate
from .api.showing.pictures import draw as draw
from .api.showing.play import play as play
from .api.showing.plots import plot as plot
from .api.showing.view import view as view
from .api.soups import soup as soup
from .api.trails import Trail as Trail
from .api.trails import trail as trail
from .cells.box import Box as Box
from .render.animation import Animation as Animation
from .render.picture import Picture as Picture
from .render.plots import Plot as Plot
from .search.findings import Findings as Findings
from .support.errors import ArgumentError as ArgumentError
from .support.errors import FileError as FileError
from .support.errors import HashlifeError as HashlifeError
from .support.errors import HashlifeWarning as HashlifeWarning
from .support.errors import LimitError as LimitError
from .support.errors import MemoryLimitError as MemoryLimitError
from .support.errors import ParseError as ParseError
from .support.errors import RuleError as RuleError
from .support.settings import configure as configure

__version__: str
