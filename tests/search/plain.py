"""What a search must find, by a plain loop over `lifespan`."""

from collections import Counter

import hashlife


def assert_is_a_plain_loop(found, patterns, limit, top):
    """`patterns` has the Pattern of each index, in order."""
    fates = {index: hashlife.lifespan(one, limit=limit) for index, one in patterns.items()}
    assert found.soups == len(fates)
    assert +Counter(found.outcomes) == Counter(fate.outcome for fate in fates.values())

    ended = {index: fate for index, fate in fates.items() if fate.lifespan is not None}
    census = Counter()
    first = {}
    for index, fate in ended.items():
        census.update(fate.census)
        for code in fate.census:
            first.setdefault(code, index)
    assert found.census == census
    few = max(len(fates) // 1000, 1)
    rare = sorted((count, first[code], code) for code, count in census.items() if count <= few)
    assert [(one.count, one.index, one.apgcode) for one in found.rare] == rare

    by_lifespan = sorted(ended, key=lambda index: -ended[index].lifespan)
    dying = [index for index in by_lifespan if ended[index].outcome == "dies"]
    for listed, indexes in (found.longest, by_lifespan), (found.diehards, dying):
        expected = [(index, ended[index].lifespan) for index in indexes[:top]]
        assert [(one.index, one.lifespan) for one in listed] == expected
    unsettled = [(index, fate.outcome) for index, fate in fates.items() if index not in ended]
    assert [(one.index, one.outcome) for one in found.unsettled] == unsettled[:1000]
    for one in (*found.longest, *found.diehards, *found.rare, *found.unsettled):
        assert set(hashlife.loads(one.rle)) == set(patterns[one.index])
