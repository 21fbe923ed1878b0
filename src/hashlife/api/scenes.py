"""Turns the public objects that can be shown into scenes, and back."""

from hashlife.api.ages import Ages, ageing_of
from hashlife.api.ant import Ant, ant_of, colony_of
from hashlife.api.pattern import Pattern, document_of
from hashlife.api.trails import Trail, trail_scene_of
from hashlife.render.scenes.ants import AntScene
from hashlife.render.scenes.patterns import AgeScene, CellScene, TrailScene
from hashlife.render.scenes.scene import Scene
from hashlife.support.errors import ArgumentError

Drawable = Pattern | Ages | Trail | Ant


def scene_of(thing: Drawable) -> Scene:
    """The scene that shows a thing. Old pickles of pictures name this function, in this file."""
    if isinstance(thing, Pattern):
        return CellScene(document_of(thing))
    if isinstance(thing, Ages):
        return AgeScene(ageing_of(thing))
    if isinstance(thing, Trail):
        return trail_scene_of(thing)
    if isinstance(thing, Ant):
        return AntScene(colony_of(thing))
    raise ArgumentError(
        f"only a Pattern, Ages, a Trail or an Ant can be shown, not {type(thing).__name__}"
    )


def thing_in(scene: Scene) -> Drawable:
    """The public value that a scene shows."""
    if isinstance(scene, TrailScene):
        return Trail(scene)
    if isinstance(scene, AgeScene):
        return Ages(scene.ageing)
    if isinstance(scene, CellScene):
        return Pattern(scene.document)
    assert isinstance(scene, AntScene)
    return ant_of(scene.colony)
