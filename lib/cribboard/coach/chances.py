"""What the opponent's two choices share. It is told only what a player in its chair could see.

With `luck=None` it plays its best. With any whole number it is gentle, and its slips depend on
that number and the cards alone, so a game replayed after a power cut goes the same way.
"""

HOME_STRAIGHT = 30  # once either side needs no more than this, the best plays for the win


def win_chance(
    need: float, their_need: int, i_deal: bool, to_peg: float, my_show: float, crib: float
) -> float:
    """A rough chance of winning, with the share `to_peg` of this deal's play still to come.

    The sides score by turns: the dealer pegs, pone pegs and shows, the dealer shows with the crib,
    and then the deal passes. Each total is a bell curve whose variance is twice its unknown points.
    """
    this_deal = 3.5 * to_peg, 2.1 * to_peg + 8.1 * i_deal, crib + 8 * (not i_deal)
    short, variance, home = [their_need - 0.5, need - 0.5], [0.3, 0.3], [0.0, 0.0]
    me, won = i_deal, 0.0
    for turn, points in enumerate(this_deal + (3.5, 10.2, 12.7) * 3):
        short[me] -= points + (my_show if me and 0 < turn < 3 else 0)
        variance[me] += 2 * points
        by_now = 1 / (1 + 5.5 ** (short[me] / variance[me] ** 0.5))  # close to the normal curve
        if me:
            won += (by_now - home[1]) * (1 - home[0])
        home[me] = by_now
        if by_now > 0.99:
            break
        me = not me
    return won


def whim(luck: int, first: int, second: int) -> float:
    """From 0 to 1, as if by chance."""
    mixed = luck % 10007 + 83 * first + 211 * second
    return mixed % 10007 * (mixed % 9973) % 101 / 100
