"""Takes single frames out of a macrocell with a timeline.

The frames share their nodes, so the reader goes through the whole file for each. Given only the
nodes that one frame uses, it reads all the frames in about the time that it takes to write them.
"""

import re

_NODE = r"[ \t]*+[0-9.*$]"
_FRAME = r"[ \t]*+#FRAME[ \t]++([0-9]{1,18})[ \t]++([0-9]{1,18})[ \t]*+"
_FRAME_COUNT = r"(?m)^([ \t]*+#FRAMES[ \t]++)[0-9]++"
_BRANCH = re.compile(r"[ \t]*+([2-9]|[1-9][0-9]{1,17})" + r"[ \t]++([0-9]{1,18})" * 4 + r"[ \t]*+")


class Timeline:
    def __init__(self, text: str) -> None:
        self.text = text
        self._nodes = [""]  # They are numbered from 1.
        self._frames: list[tuple[str, int]] = []
        others = []
        for line in text.split("\n"):
            if re.match(_NODE, line):
                self._nodes.append(line)
            elif frame := re.fullmatch(_FRAME, line):
                self._frames.append((frame[1], int(frame[2])))
            elif line:
                others.append(line + "\n")
        head = re.sub(_FRAME_COUNT, r"\g<1>1", "".join(others))
        if re.search(r"#FRAME\b", head):
            self._frames.clear()  # One of them has a mistake.
        self._head, mark, table = head.partition("#T @RULE")
        self._table = mark + table

    def with_only(self, frame: int) -> str | None:
        """A timeline of just that frame, or None if the whole text must be read for it.

        So it must for the last frame, which shows whether the file is cut short.
        """
        if frame >= len(self._frames) - 1:
            return None
        index, root = self._frames[frame]
        if not 0 < root < len(self._nodes):
            return None
        branches = self._branches_under(root)
        if branches is None:
            return None
        new_numbers = {0: 0} | {old: new for new, old in enumerate(sorted(branches), start=1)}
        lines = []
        for number, branch in sorted(branches.items()):
            if branch:
                level, *children = branch
                renumbered = [level, *(new_numbers[child] for child in children)]
                lines.append(" ".join(map(str, renumbered)))
            else:
                lines.append(self._nodes[number])
        lines.append(f"#FRAME {index} {len(lines)}\n")
        return self._head + "\n".join(lines) + self._table

    def _branches_under(self, root: int) -> dict[int, list[int]] | None:
        """The level and children of each node that the root uses. A leaf has neither."""
        branches: dict[int, list[int]] = {}
        unvisited = [root]
        while unvisited:
            number = unvisited.pop()
            if number == 0 or number in branches:
                continue
            line = self._nodes[number]
            found = _BRANCH.fullmatch(line)
            branches[number] = list(map(int, found.groups())) if found else []
            children = branches[number][1:]
            is_leaf = re.match(r"[ \t]*+([.*$]|1[ \t])", line)
            if not (is_leaf or (found and max(children) < number)):
                return None
            unvisited += children
        return branches
