"""Whose card is it? Over 21, players may have passed with no go entered."""

from cribboard.rules.deal import ANY_CARD_FITS
from cribboard.rules.moves import PLAY, Move
from cribboard.rules.setup import NOBODY
from cribboard.ui.move_names import move_name

if False:  # for the type checker
    from cribboard.rules.deal import Deal
    from cribboard.ui.table import Table


def candidates(deal: "Deal", card: int, side: int) -> list[int]:
    """Return who could have laid the card, the likeliest first. `side` may be NOBODY."""
    if not deal.fits(card):
        able = [max(deal.next_leader(), 0)]
    else:
        able = deal.able() if deal.count > ANY_CARD_FITS else [deal.turn]
    able = [player for player in able if side in (NOBODY, player % deal.form.sides)]
    # Only the first of them is suspected of a renege.
    innocent = [player for player in able[1:] if not deal.renege(player, card)]
    return able[:1] + innocent if able else [next_on_side(deal, side)]


def next_on_side(deal: "Deal", side: int) -> int:
    """Return the side's next player who may play, or failing that who has cards."""
    for player in deal.able() + deal.after(deal.turn):
        if player % deal.form.sides == side and deal.has_cards(player):
            return player
    return side


def buttons_tell_apart(table: "Table", players: list[int]) -> bool:
    """Return True if each player after the first has a button that none of the others shares."""
    sides = [table.game.side_of(player) for player in players]
    lacking = table.sides_without_buttons()
    return len(set(sides)) == len(sides) and not any(side in lacking for side in sides[1:])


def own_up(table: "Table", move: Move, players: list[int]) -> None:
    """Say whose card the board took this one for, and how another of `players` corrects that."""

    def correct(side: int) -> bool:
        for player in players[1:]:
            if table.game.side_of(player) == side:
                table.undo()
                table.commit(Move(PLAY, player=player, cards=move.cards))
                return True
        return False

    events, said = table.game.events, move_name(table, move)
    points = sum([event[1] for event in events])
    if points:
        said += f" +{points}: " + ", ".join([why for _, scored, why in events if scored])
    if buttons_tell_apart(table, players):
        table.notice, table.correction = said + ". Yours? Your button", correct
    else:
        table.notice, table.correction = said + ". Not so? Undo, then Go", lambda _: False
