"""Words the results as Markdown tables, like those of docs/performance.md."""

from statistics import geometric_mean

UNITS = {
    "seconds": lambda seconds: f"{seconds:.2f}",
    "milliseconds": lambda seconds: f"{1e3 * seconds:.1f}",
    "microseconds": lambda seconds: f"{1e6 * seconds:.1f}",
    "how many a second": lambda seconds: f"{1 / seconds:,.0f}",
}
VERDICTS = {True: "met", False: "MISSED", None: "not judged"}


def lines_of(table, races):
    programs = list(dict.fromkeys(name for race in races for name in race.results))
    headings = ["Group", "Workload", "Size", *programs, "Ratio", "Goal", "MB"]
    rows = [cells_of(race, programs, UNITS[table.unit]) for race in races]
    used = [index for index in range(len(headings)) if any(row[index] for row in rows)]
    rules = ["---"] * 3 + ["--:"] * (len(headings) - 3)
    yield from ["", f"## {table.title} ({table.unit})", ""]
    for row in [headings, rules, *rows]:
        yield "| " + " | ".join(row[index].replace("|", r"\|") for index in used) + " |"
    yield ""
    for group in dict.fromkeys(race.row.group for race in races):
        ratios = [race.ratio for race in races if race.row.group == group and race.ratio]
        if len(ratios) > 1:
            yield f"{group}: geometric mean {geometric_mean(ratios):.1f}, least {min(ratios):.1f}"


def cells_of(race, programs, in_unit):
    times = []
    for name in programs:
        result = race.results.get(name)
        times.append(bound(result) + in_unit(result.seconds) if result else "")
    ratio = f"{bound(race.best_peer)}{race.ratio:.2f}" if race.ratio else ""
    return [race.row.group, race.row.name, race.job.size, *times, ratio, goal(race), memory(race)]


def bound(result):
    return ">" if result.reading.was_stopped else ""


def goal(race):
    if not race.row.goal:
        return ""
    ratio, seconds = race.row.goal
    ways = [ratio and f"{ratio:.3g}", seconds and f"{seconds:g} s"]
    return f"{' or '.join(filter(None, ways))}: {VERDICTS[race.meets_goal]}"


def memory(race):
    """Our peak, and the best peer's."""
    if not (race.ours and race.ours.reading.megabytes):
        return ""
    peaks = [result.reading.megabytes for result in (race.ours, race.best_peer) if result]
    return "/".join(f"{peak:,.0f}" if peak else "?" for peak in peaks)


def spelled(count):
    return f"2^{count.bit_length() - 1}" if count.bit_count() == 1 else f"{count:,}"
