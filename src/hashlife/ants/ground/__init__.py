"""The coloured cells that ants walk on. Start at `world`.

It keeps `tiles` where ants have stepped and `roads` where they have jumped, and finds either by the
`strips` that hold them.
"""
