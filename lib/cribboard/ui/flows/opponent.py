"""What the coach is told in a game against the board: only what a player in its chair can see.

Each of these is work to be done in slices, and loads the coach only once it starts.
"""

from cribboard.rules import count
from cribboard.rules.setup import BOARD, GENTLE, PERSON

if False:  # for the type checker
    from collections.abc import Generator

    from cribboard.rules.game import Game


def _luck(game: "Game", deal_number: int) -> int | None:
    """Not the seed itself, from which every card could be worked out."""
    return game.setup.seed % 997 + deal_number if game.setup.opponent == GENTLE else None


def throw(game: "Game", hand: list[int], deal_number: int) -> "Generator[None, None, object]":
    from cribboard.coach.player import choose_throw

    theirs, mine = game.scores()
    luck = _luck(game, deal_number)
    return (
        yield from choose_throw(hand, game.dealer == BOARD, mine, theirs, game.setup.target, luck)
    )


def lay(
    game: "Game", hand: list[int], thrown: list[int], deal_number: int
) -> "Generator[None, None, int]":
    from cribboard.coach.player import choose_card

    deal = game.deal
    assert deal
    theirs, mine = game.scores()
    shown = hand + deal.hands[BOARD] + [deal.starter]
    return (
        yield from choose_card(
            hand,
            deal.pile,
            thrown + [card for card in deal.seen() if card not in deal.pile],
            game.form.hand_size - len(deal.hands[PERSON]),
            mine,
            theirs,
            game.setup.target,
            their_laid=deal.hands[PERSON],
            their_go_at=deal.lowest_go(PERSON),
            i_deal=deal.dealer == BOARD,
            my_show=count.total(shown, count.possible_bonuses(shown, False)[0]),
            luck=_luck(game, deal_number),
        )
    )


def review(
    hand: list[int], thrown: list[int], my_crib: bool
) -> "Generator[None, None, tuple[float, tuple[int, int]]]":
    """What the person's throw cost against the best, and the best."""
    from cribboard.coach import throws

    ranked = yield from throws.rank(hand, my_crib)
    (chosen,) = [throw for throw in ranked if sorted(throw.cards) == sorted(thrown)]
    return ranked[0].net - chosen.net, ranked[0].cards
