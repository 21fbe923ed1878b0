"""The page in Chromium, used with the mouse and the keyboard."""

import gzip
import io
import sys
from contextlib import ExitStack

import numpy as np
import pytest
from PIL import Image

import hashlife
from hashlife.render.hexagons import HexCamera
from hashlife.support import limits
from tests.gui.using import User, expect
from tests.support.waiting import DEADLINE_SECONDS, wait_until

GLIDER = {(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)}
ENDLESS = "--rule", "B34/S34", "bo2bo$5o$o2b2o$b4o$2obo$5o$ob3o$3obo!"
# The controls that have something else, or nothing, just inside their left or right edge. The
# swatches are left out, since they scroll.
HIDDEN_CONTROLS = """
    [...document.querySelectorAll(":is(button, input, select):not(#inks *)")]
        .filter((control) => control.checkVisibility())
        .filter((control) => {
            const { left, right, top, bottom } = control.getBoundingClientRect();
            const y = (top + bottom) / 2;
            const isOnTop = (x) => control.contains(document.elementFromPoint(x, y));
            return !isOnTop(left + 2) || !isOnTop(right - 2);
        })
        .map((control) => control.title || control.outerHTML)
"""


@pytest.fixture
def visit(browser, serve):
    """Opens the page of a new server. An error in its scripts fails the test."""
    faults = []
    with ExitStack() as stack:

        def open_page(*arguments, **options):
            server = stack.enter_context(serve(*arguments))
            options = {"viewport": {"width": 1100, "height": 700}} | options
            page = stack.enter_context(browser.new_context(**options)).new_page()
            page.set_default_timeout(1000 * DEADLINE_SECONDS)
            page.on("pageerror", faults.append)
            page.goto(server.address)
            expect(page.locator("#time")).not_to_be_empty()
            return User(page)

        yield open_page
    assert not faults


def test_a_glider_is_drawn_stepped_undone_and_kept_over_a_reload(visit):
    user = visit()
    user.click(*GLIDER)
    user.sees(population=5)
    for _ in range(4):
        user.press("Step")
    user.sees(time=4)
    moved = {(x + 1, y + 1) for x, y in GLIDER}
    assert user.painted(GLIDER | moved) == moved
    assert user.cells() == moved

    user.keys("+")
    place = user.pixel_of((0, 0))
    user.page.reload()
    user.sees(time=4, scale="Scale 24:1")
    assert user.pixel_of((0, 0)) == place
    user.keys("b")
    user.sees(time=3)
    user.keys("Control+z")
    user.sees(time=0)

    user.keys("e")
    user.drag((-3, 2), (6, 2))
    user.sees(population=2)
    assert user.cells() == {(1, 0), (2, 1)}


def test_the_gun_runs_from_the_library_and_jumps_to_an_exact_population(visit):
    user = visit()
    user.press("Library")
    user.page.get_by_label("Search").fill("gosper")
    user.press("Gun")
    user.page.locator(".entry", has=user.page.get_by_text("Gosper glider gun", exact=True)).click()
    expect(user.page.locator("#time")).not_to_have_text("0")
    user.go_to("2^100")
    user.sees(time=2**100, population=211275100038038233582783867604)


def test_cells_far_away_are_drawn_where_the_pointer_says(visit):
    user = visit("glider")
    user.go_to("2^100")
    user.sees(time=2**100)
    user.press("Follow")
    far = set(hashlife.load("glider").advance(2**100))
    user.page.mouse.move(500, 350)
    expect(user.page.locator("#pointer")).to_contain_text(f"{2**98:,}"[:20])
    wait_until(lambda: user.painted(far) == far)

    corner = min(far)
    pixel = user.pixel_of(corner)
    user.page.mouse.move(*pixel)
    for turn, scale in ((-100, "24:1"), (100, "16:1"), (100, "12:1")):
        user.page.mouse.wheel(0, turn)
        user.sees(scale=f"Scale {scale}")
        assert user.cell_at(pixel) == corner
    user.keys("d")
    user.click((corner[0] - 5, corner[1]))
    user.sees(population=6)
    assert user.cells() == far | {(corner[0] - 5, corner[1])}


def test_a_long_jump_leaves_the_page_alive_and_can_be_cancelled(visit):
    user = visit(*ENDLESS)
    cells = user.cells()
    user.go_to("2^40")
    expect(user.page.locator("#busy-detail")).to_contain_text("of 2^40")
    before = user.pixel_of((0, 0))
    user.keys("ArrowRight")
    assert user.pixel_of((0, 0)) == (before[0] - 100, before[1])
    assert user.painted(cells) == cells

    user.page.reload()
    user.press("Cancel")
    user.sees(time=0, population=len(cells))
    user.keys("n")
    user.sees(time=1)

    for _ in range(40):
        user.keys("]")
    user.page.evaluate("document.activeElement.blur()")
    user.keys("Enter")
    expect(user.page.locator("#busy-detail")).to_contain_text("of 2^40")
    user.keys("Space")
    expect(user.page.locator("#busy")).to_be_hidden()
    assert user.page.locator(".notice").count() == 0
    user.sees(time=1)


def test_acorns_lifespan_and_census(visit):
    user = visit("acorn")
    user.keys("n")
    user.press("Lifespan")
    expect(user.page.locator("#report dt:text-is('Lifespan') + dd")).to_have_text("5,206")
    expect(user.page.locator("#report tbody tr").first).to_have_text("41blinkerxp2_7")
    user.keys("Escape")
    user.keys("i")
    expect(user.page.locator("#report dd").first).to_have_text("methuselah")


def test_a_bad_upload_is_explained_and_loses_nothing(visit, tmp_path):
    user = visit("glider")
    cells = user.cells()
    user.upload("broken.rle", b"x = 3, y = 3\nbo$2b?o!\n")
    error = user.page.locator("#open .error")
    expect(error).to_have_text("broken.rle:2:6: expected 'b', 'o', '$' or '!', found '?'")
    with (tmp_path / "huge.rle").open("wb") as file:
        file.truncate(limits.GUI_UPLOAD_BYTES + 2**22)
    user.page.get_by_label("Pattern file").set_input_files(tmp_path / "huge.rle")
    expect(error).to_contain_text("an upload may be at most")
    user.keys("Escape")
    assert user.cells() == cells


def test_names_and_comments_stay_text(visit):
    user = visit()
    markup = "<b id=bold>x</b>"
    user.upload("a.rle.gz", gzip.compress(f"#N {markup}\n#C {markup}\n3o!".encode()))
    user.sees(name=markup)
    user.keys("v")
    expect(user.page.locator("#report dd").last).to_have_text(markup)
    assert user.page.locator("#bold").count() == 0


def test_the_clipboard_and_dropped_files(visit):
    user = visit(permissions=["clipboard-read", "clipboard-write"])
    user.page.evaluate("navigator.clipboard.writeText('3o$o!')")
    user.keys("Control+v")
    user.press("Rotate")
    user.keys("y")
    user.click((5, -3))
    user.sees(population=4)
    placed = {(5, -2), (6, -2), (6, -3), (6, -4)}
    assert user.cells() == placed
    user.keys("Control+c")
    expect(user.page.locator(".notice")).to_have_text("Copied as RLE.")
    assert set(hashlife.loads(user.page.evaluate("navigator.clipboard.readText()"))) == placed

    files = user.page.evaluate_handle(
        "() => { const d = new DataTransfer(); d.items.add(new File(['OOO'], 'row')); return d; }"
    )
    user.page.dispatch_event("#universe", "drop", {"dataTransfer": files})
    user.sees(name="row", population=3)


def test_a_soup_on_a_torus_at_phone_width(visit):
    user = visit(viewport={"width": 360, "height": 740}, color_scheme="dark")
    for control in user.page.locator("button:visible, input:visible, select:visible").all():
        box = control.bounding_box()
        assert 0 <= box["x"] <= 360 - box["width"]
        assert control.get_attribute("aria-label") or control.text_content()
    user.press("Rule")
    user.page.get_by_label("Well-known rules").select_option(label="HighLife")
    user.page.locator("[name=board]").select_option("T")
    user.press("Apply")
    user.sees(rule_name="B36/S23:T100,100")
    user.press("Soup")
    user.page.get_by_label("Density").fill("30")
    user.page.get_by_role("textbox", name="Seed").fill("7")
    user.press("Make soup")
    user.sees(name="Soup 7")
    assert user.cells() == set(hashlife.soup(100, 0.3, seed=7, rule="B36/S23:T100,100"))
    assert Image.open(io.BytesIO(user.download("png"))).format == "PNG"
    user.keys("?")
    expect(user.page.locator("#keys")).to_contain_text("Step back")


def test_no_control_is_cut_off_or_covered_at_any_width(visit):
    user = visit("x = 2, y = 1, rule = LifeSuper\nAB!")
    user.keys("d")
    user.keys("Control+a")
    expect(user.page.locator("#selected")).to_be_visible()
    sizes = [(280, 640), (350, 640), (700, 640), (701, 480), (701, 700), (930, 520), (1001, 700)]
    for size in sizes:
        user.page.set_viewport_size(dict(zip(("width", "height"), size, strict=True)))
        assert user.page.evaluate(HIDDEN_CONTROLS) == [], size


def test_ants_run_jump_and_are_placed(visit):
    user = visit("glider")
    user.press("Ant")
    user.sees(rule_name="RL")
    user.keys("Enter")
    expect(user.page.locator("#time")).not_to_have_text("0")
    user.go_to("11000")
    user.sees(time=11000, population=834)
    user.press("Highway")
    expect(user.page.locator("#report dd")).to_have_text(
        "from step 9,977, moving (-2, 2) every 104 steps"
    )
    user.keys("Escape")

    user.press("Rule")
    user.page.get_by_role("textbox", name="Rule").fill("LLRR")
    user.press("Apply")
    user.sees(rule_name="LLRR", time=0)
    user.keys("d")
    user.click((4, 2), (4, 2))
    user.go_to("5000")
    user.sees(time=5000)
    ants = hashlife.Ant("LLRR", ants=[(0, 0, "N"), (4, 2, "E")]).advance(5000)
    assert user.download("rle").decode() == ants.dumps()
    user.press("Life")
    user.sees(name="Glider", population=5)


def test_a_part_is_selected_moved_turned_cut_and_brought_back(visit):
    block = {(8, 0), (9, 0), (8, 1), (9, 1)}
    user = visit("bo6b2o$2bo5b2o$3o!", permissions=["clipboard-read", "clipboard-write"])

    def clipboard():
        expect(user.page.locator(".notice")).to_have_text("Copied as RLE.")
        user.press("Dismiss")
        return set(hashlife.loads(user.page.evaluate("navigator.clipboard.readText()")))

    user.press("Select")
    user.drag((2, 2), (0, 0))
    user.sees(selection_size="3 \N{MULTIPLICATION SIGN} 3")
    user.keys("i")
    expect(user.page.locator("#report dt:text-is('Known as') + dd")).to_have_text("glider")
    user.keys("Escape")
    user.drag((1, 1), (-3, 4))
    user.keys("Shift+ArrowDown")
    user.keys(">")
    turned = {(-4 + 2 - y, 4 + x) for x, y in GLIDER}
    user.keys("Control+x")
    assert clipboard() == turned
    user.sees(population=4)

    user.keys("Control+z")
    user.sees(population=9)
    assert user.painted(GLIDER | turned | block) == turned | block
    for _ in range(3):
        user.keys("Control+z")
    user.keys("Shift+Delete")
    user.sees(population=5)
    user.keys("Control+z")
    user.sees(population=9)
    user.keys("Control+a")
    user.keys("Control+c")
    assert clipboard() == GLIDER | block

    user.keys("l")
    user.page.get_by_label("Search").fill("blinker")
    user.press("Place Blinker in the present pattern")
    expect(user.page.locator("#placing")).to_be_visible()
    user.click((4, -4))
    user.sees(population=12)
    assert user.cells() == GLIDER | block | {(3, -4), (4, -4), (5, -4)}


def test_the_minimap_and_coordinates_lead_to_cells_that_are_far_apart(visit, tmp_path):
    far = {(x + 10**7, y - 10**7) for x, y in GLIDER}
    hashlife.Pattern.from_cells(GLIDER | far).save(tmp_path / "far.rle")
    user = visit(tmp_path / "far.rle")
    expect(user.page.locator("#minimap")).to_be_hidden()
    user.page.mouse.move(500, 350)
    for _ in range(22):
        user.keys("+")
    user.keys("j")
    user.page.get_by_role("textbox", name="x", exact=True).fill("1e7")
    user.page.get_by_role("textbox", name="y", exact=True).fill("-10^7")
    user.keys("Enter")
    expect(user.page.locator("#locate")).to_be_hidden()
    assert user.cell_at((550, 350)) == (10**7, -(10**7))

    # The map has 2^17 cells to a pixel, so the glider at the origin is 38 pixels from its middle.
    minimap = user.page.locator("#minimap canvas[width]")  # It gets a width when it is painted.
    box = minimap.bounding_box()
    user.page.mouse.click(box["x"] + box["width"] / 2 - 40, box["y"] + box["height"] / 2 + 40)
    wait_until(lambda: user.cell_at((550, 350)) in GLIDER)
    wait_until(lambda: user.painted(GLIDER) == GLIDER)


def test_markings_are_kept_and_a_chosen_state_is_drawn(visit):
    user = visit("x = 4, y = 1, rule = LifeHistory\nA.BD!", color_scheme="dark")
    user.sees(rule_name="LifeHistory", population=3)
    user.press("Draw")
    user.press("State 5")
    user.click((0, 2))
    user.keys("q")
    user.click((1, 2))
    user.page.mouse.move(*user.pixel_of((3, 0)))
    user.keys("F3")
    expect(user.page.get_by_label("State 4")).to_have_attribute("aria-pressed", "true")
    user.click((2, 2))
    user.sees(population=6)
    drawn = hashlife.loads(user.download("rle").decode(), markings=True)
    expected = {(0, 0, 1), (2, 0, 2), (3, 0, 4), (0, 2, 5), (1, 2, 6), (2, 2, 4)}
    assert set(drawn.cells_with_states()) == expected


def test_gollys_keys_leave_the_keyboard_its_way_round_the_page(visit):
    user = visit("glider")
    focused = user.page.locator(":focus")
    user.keys("]")
    user.keys("Space")
    user.sees(time=1, step_size="Step 2")
    for name in ("Life", "Ant", "Library"):
        user.keys("Tab")
        expect(focused).to_have_text(name)
    for key in ("Space", "Enter"):
        user.keys(key)
        expect(user.page.locator("#library")).to_be_visible()
        user.page.locator("#library .close").press("Enter")
        expect(focused).to_have_text("Library")
    user.sees(time=1)

    user.click((0, 0))
    user.keys("Tab")
    user.sees(time=3)
    user.keys("Shift+Tab")
    user.page.evaluate("document.activeElement.blur()")
    user.keys("Tab")
    user.keys("n")
    user.sees(time=5)

    user.go_to("2^x")
    expect(user.page.locator("#jump input")).to_have_value("2^x")
    user.go_to("100")
    user.sees(time=100)
    expect(user.page.locator("#jump input")).to_be_empty()
    icon = user.page.locator("[data-action=run] use")
    for stop in ("Enter", "Space", "Escape"):
        user.keys("Enter")
        assert icon.get_attribute("href").endswith("pause")
        user.keys(stop)
        assert icon.get_attribute("href").endswith("play")


def test_a_selection_advances_alone_and_pastes_have_modes(visit):
    user = visit("3o3b3o!")
    user.press("Select")
    user.drag((-1, -1), (3, 1))
    user.press("Advance the selection")
    user.keys("Shift+Space")
    user.keys("Control+Space")
    user.keys("Control+k")
    expect(user.page.locator("#selected")).to_be_hidden()
    cells = {(0, 0), (1, 0), (2, 0), (7, -1), (7, 0), (7, 1)}
    assert user.cells() == cells
    user.sees(time=0)

    def paste():
        user.press("Open")
        user.page.locator("#open textarea").fill("obo!")
        user.page.locator("#open [value=paste]").click()
        expect(user.page.locator("#placing")).to_be_visible()

    paste()
    user.press("Xor")
    user.click((3, 0))
    expect(user.page.locator("#placing")).to_be_hidden()
    paste()
    user.keys("Shift+M")
    user.page.mouse.move(*user.pixel_of((7, 0)))
    user.keys("Enter")
    user.sees(population=7)
    paste()
    user.press("Or")
    user.click((0, 0))
    user.sees(population=8)
    assert user.cells() == cells - {(2, 0), (7, 0)} | {(4, 0), (6, 0), (8, 0), (-1, 0)}


def test_hexagons_are_drawn_and_picked_where_render_puts_them(visit):
    far = 10**30 + 1
    user = visit(f"#CXRLE Pos={far},{-far}\nx = 3, y = 3, rule = B2/S34H\nbo$2bo$3o!")
    first = {(x + far, y - far) for x, y in GLIDER}
    user.keys("+")
    user.sees(scale="Scale 24:1")
    pixels = [(x, y) for x in range(500, 530) for y in range(300, 345)]
    said = user.page.evaluate(
        """async (pixels) => {
            const { cellAt, encode } = await import("./core/camera.js");
            const { camera } = (await import("./core/state.js")).state;
            const cells = pixels.map((pixel) => cellAt(camera, pixel).map(String));
            return { ...encode(camera), cells };
        }""",
        pixels,
    )
    camera = HexCamera(*map(int, said["camera"]), 1100, 700)
    left, top, _, width, height = camera.viewport
    rows, columns = map(camera.magnify, np.indices((height, width), np.uint8))
    assert said["cells"] == [
        [str(left + int(columns[y, x])), str(top + int(rows[y, x]))] for x, y in pixels
    ]

    def within(cell, down=14):
        x, y = camera.corner_of(*cell)
        return x + 12, y + down

    def dark(cells, down):
        image = Image.open(io.BytesIO(user.page.screenshot())).convert("L")
        return {cell for cell in cells if image.getpixel(within(cell, down)) < 100}

    user.keys("d")
    above = far - 2, -far - 2
    user.page.mouse.click(*within(above, down=25))
    user.sees(population=6)
    around = {(far + x, y - far) for x in range(-4, 5) for y in range(-4, 5)}
    for near_a_point in (3, 24):
        wait_until(lambda down=near_a_point: dark(around, down) == first | {above})

    user.press("Select")
    user.page.mouse.move(*within(above))
    user.page.mouse.down()
    user.page.mouse.move(*within((far + 1, 2 - far)))
    user.page.mouse.up()
    user.sees(selection_size="4 \N{MULTIPLICATION SIGN} 5")
    user.keys("Delete")
    user.sees(population=2)
    user.keys("Control+k")
    expect(user.page.locator("#selected")).to_be_hidden()
    assert user.cells() == {(far + 2, 1 - far), (far + 2, 2 - far)}

    pixel = within(above)
    user.page.mouse.move(*pixel)
    for turn in [100] * 8 + [-100] * 3:
        user.page.mouse.wheel(0, turn)
    user.sees(scale="Scale 4:1")
    assert user.cell_at(pixel) == above


def test_a_file_of_many_patterns_is_stepped_through(visit, tmp_path):
    (tmp_path / "rows.rle").write_text("".join(f"x = {n}, y = 1\n{n}o!\n" for n in range(1, 6)))
    user = visit(tmp_path / "rows.rle", viewport={"width": 350, "height": 640})
    number = user.page.get_by_label("Number of the pattern")
    user.sees(name="rows.rle#1", population=1)
    expect(user.page.get_by_label("Previous pattern")).to_be_disabled()
    user.press("Next pattern")
    user.sees(population=2)
    number.fill("5")
    user.keys("Enter")
    user.sees(population=5, pattern_count="of 5")
    expect(user.page.get_by_label("Next pattern")).to_be_disabled()
    user.keys("PageUp")
    expect(number).to_have_value("4")
    user.press("Previous pattern")
    user.sees(population=3)

    user.upload("two.rle", b"x = 7, y = 1\n7o!\nx = 8, y = 1\n8o!\n")
    user.sees(population=7, pattern_count="of 2")
    user.keys("PageDown")
    user.sees(population=8)

    user.keys("l")
    expect(user.page.locator(".entry", has_text="Bugs block")).to_be_attached()
    overflowing = "(nodes) => nodes.filter((node) => node.scrollWidth > node.clientWidth).length"
    assert user.page.locator("#shelves, .card, .entry").evaluate_all(overflowing) == 0
    user.press("Place Blinker in the present pattern")
    expect(user.page.locator("#placing")).to_be_visible()
    for width in (280, 350, 700):
        user.page.set_viewport_size({"width": width, "height": 640})
        assert user.page.evaluate(HIDDEN_CONTROLS) == [], width


def test_a_slow_fit_is_cancelled(browser, serve):
    """The search for escaped ships is made endless, since a pattern that is slow to fit is huge."""
    program = (
        "from hashlife.render.scenes import patterns\n"
        "patterns.focus_of = lambda start: patterns.advance(start, 2**40)\n"
        "import runpy\n"
        "runpy.run_module('hashlife', run_name='__main__')"
    )
    serving = serve(*ENDLESS, program=[sys.executable, "-c", program])
    with serving as server, browser.new_page() as page:
        page.goto(server.address)
        user = User(page)
        user.sees(busy_title="Fitting")
        user.press("Cancel")
        user.sees(time=0, scale="Scale 20:1")
