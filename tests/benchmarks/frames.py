"""Counts the GUI's frames a second at 1920 x 1080:  python -m tests.benchmarks.frames

The gun and the soup must each hold 30. A frame counts if it shows a new generation when the browser
paints.
"""

import sys

from tests.gui.serving import chromium, served

SECONDS = 4
TARGET = 30
REQUIRED = "gun", "soup 512"

COUNT_FRAMES = """seconds => new Promise((resolve) => {
  const times = [];
  const end = performance.now() + 1000 * seconds;
  let last;
  requestAnimationFrame(function look(now) {
    const generation = document.querySelector("#time").textContent;
    if (generation !== last) times.push(now);
    last = generation;
    if (now < end) requestAnimationFrame(look);
    else resolve(times);
  });
})"""


def soup(page):
    page.keyboard.press("u")
    for label, value in {"Width": "512", "Height": "512", "Seed": "1"}.items():
        page.locator("#soup").get_by_label(label).fill(value)
    page.keyboard.press("Enter")
    page.get_by_text("Soup 1").wait_for()


def aged_soup(page):
    soup(page)
    page.keyboard.press("a")


CASES = {"gun": lambda page: None, "soup 512": soup, "soup 512, by age": aged_soup}


def rates(browser, prepare):
    """Frames a second: on average, and in the worst whole second."""
    size = {"width": 1920, "height": 1080}
    with served("gosper-glider-gun") as server, browser.new_page(viewport=size) as page:
        page.goto(server.address)
        page.get_by_text("Gosper glider gun").wait_for()
        prepare(page)
        page.get_by_label("Steps a second").select_option("60")
        page.get_by_label("Run or pause").click()
        times = page.evaluate(COUNT_FRAMES, SECONDS)
    seconds = [int((time - times[0]) / 1000) for time in times]
    counts = [seconds.count(second) for second in range(SECONDS)]
    return sum(counts) / SECONDS, min(counts)


if __name__ == "__main__":
    met = True
    with chromium() as browser:
        for name, prepare in CASES.items():
            mean, worst = rates(browser, prepare)
            print(f"{name:18} {mean:5.1f} frames a second, {worst} in the worst second")
            met &= worst >= TARGET or name not in REQUIRED
    sys.exit(0 if met else 1)
