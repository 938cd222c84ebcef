"""Advice on the throw, counting practice, and a game against the board, through the controls."""

import random
from collections import Counter

import pytest

from cribboard.coach import laying, throwing, throws
from cribboard.rules import cards, count, moves, pack
from cribboard.rules.setup import GENTLE
from cribboard.saving import tally
from cribboard.ui import coach_kinds
from cribboard.ui.flows import practice
from cribboard.ui.flows.dealt import latest_deal
from cribboard.ui.work import Work
from cribboard_sim.boards import boardfile
from cribboard_sim.driving.driver import Driver
from cribboard_sim.errors import InputError
from cribboard_sim.machine.flash import Flash, PowerCut
from direct import Direct
from helpers import SOAK, enter, nearly_full_flash, play, take_a_turn

WITH_SCREENS = [name for name in boardfile.shipped() if boardfile.load(name).build.screen]
UNDER_WAY = "game pegboard / peg 1 30 / count 2 6 7 8 8 K"


def against_the_board(rig, seed=0, strength="best"):
    random.seed(seed)
    driver = Driver(rig)
    driver.play_the_board(strength)
    return driver


def starter_last(question):
    return question.cards[1:] + question.cards[:1]


def dealt(rig):
    return latest_deal(rig.app.table)


@pytest.mark.parametrize("board", WITH_SCREENS)
def test_a_whole_game_on_every_build_leaves_the_tables_game_and_tally_alone(board):
    rig = Direct(board)
    play(rig, "game pegboard / peg 2 121")
    rig.wait(600)
    before, record = rig.status(), rig.record()
    driver = against_the_board(rig, board, "gentle")
    while not driver.status["winner"]:
        take_a_turn(driver)
    assert driver.status["wins"] == before["wins"] == [0, 1, 0]
    assert play(Direct(), rig.record()).status["scores"] == driver.status["scores"]
    driver.leave_the_board()
    rig.wait(600)
    assert (rig.status(), rig.record()) == (before, record)


def test_the_game_survives_a_cut_at_every_move_with_the_same_cards():
    steady, shaken = Direct(), Direct(flash=Flash(nearly_full_flash()))
    for rig in (steady, shaken):
        play(rig, UNDER_WAY)
        while rig is shaken and rig.app.table.store.journal.free() > 320:
            rig.app.table.store.save_preferences()
        driver = against_the_board(rig, strength="gentle")
        while not driver.status["winner"]:
            moves_made = driver.status["moves"]
            take_a_turn(driver)
            if rig is shaken and driver.status["moves"] != moves_made:
                rig.app.table.store.save_preferences()  # so that the log fills during the game
                rig.power_cut()
                driver = Driver(rig)
    assert shaken.record() == steady.record() and shaken.flash.erases == 1
    Driver(shaken).leave_the_board()
    shaken.power_cut()
    assert (shaken.status()["scores"], shaken.status()["moves"]) == ([30, 12], 2)


@pytest.mark.parametrize("steps", range(0, 14, 2))
def test_a_cut_as_the_game_begins_costs_the_table_nothing(steps):
    rig = Direct()
    play(rig, UNDER_WAY)
    rig.flash.cut_power_after(steps)
    try:
        against_the_board(rig)
    except PowerCut:
        rig.power_cut()
    rig.flash.cut_power_after(None)
    if rig.status()["solo"]:
        Driver(rig).leave_the_board()
    assert (rig.status()["scores"], rig.status()["problems"]) == ([30, 12], [])


def test_undo_goes_back_to_the_last_choice_and_never_deals_new_cards():
    rig = Direct()
    driver, first = against_the_board(rig), []
    while len(first) < 3:
        if driver.asks("throw") and len(driver.status["options"]) == 6:
            first.append(driver.status["options"])
        take_a_turn(driver)
    while rig.status()["moves"]:
        rig.wait(800)
        rig.press("undo")
        assert rig.app.conversation.question.title != "The board's turn"
    driver, again = Driver(rig), []
    while len(again) < 3:
        if driver.asks("throw") and len(driver.status["options"]) == 6:
            again.append(driver.status["options"])
        take_a_turn(driver, -1)
    assert again == first and len({tuple(hand) for hand in first}) == 3


def test_the_opponent_is_told_and_the_person_shown_only_what_each_could_see(monkeypatch):
    rig, told = Direct(), []

    def spy(choose):
        def spying(*given, **more):
            told.append([card for each in given if isinstance(each, list) for card in each])
            return choose(*given, **more)

        return spying

    monkeypatch.setattr(laying, "choose_card", spy(laying.choose_card))
    monkeypatch.setattr(throwing, "choose_throw", spy(throwing.choose_throw))
    driver, looks = against_the_board(rig), 0
    while not driver.status["winner"]:
        deal, cards_dealt = rig.game.deal, dealt(rig)
        laid = [list(hand) for hand in deal.hands] if deal else []
        if driver.asks("lay"):
            hidden = {cards.name(card) for card in cards_dealt.hands[1] if card not in laid[1]}
            assert not any(
                name in str(driver.status) + rig.record().split("starter")[-1] for name in hidden
            )
        told.clear()
        take_a_turn(driver)
        for given in told:
            looks += 1
            if len(given) == 6 and not deal:
                assert given == dealt(rig).hands[1]
            elif deal:
                assert set(given) & set(cards_dealt.hands[0]) <= set(deal.hands[0])
    assert looks > 20


def test_a_poor_throw_is_told_after_the_deal_and_the_best_is_not():
    for poor in (True, False):
        rig = Direct()
        driver = against_the_board(rig, seed=1)
        hand = rig.app.conversation.question.subject
        thinking = Work(coach_kinds.WEIGHING, "", throws.rank(hand, rig.game.dealer == 0))
        while not thinking.advance(0):
            pass
        best, chosen = thinking.selection[0], thinking.selection[-poor]
        enter(driver, cards.names(chosen.cards))
        while not (driver.asks("throw") or driver.asks("cost")):
            take_a_turn(driver)
        assert driver.asks("cost") == poor
        cost = f"Your throw cost {best.net - chosen.net:.1f} points"
        assert not poor or driver.status["title"] == cost


def test_muggins_takes_what_the_person_misses_and_asks_the_board_for_no_claim():
    rig = Direct()
    Driver(rig).set_preference("muggins", True)
    driver, taken = against_the_board(rig), 0
    while not driver.status["winner"]:
        take_a_turn(driver)  # which claims nothing
    history = rig.app.table.store.history
    for move in map(history.move, range(len(history))):
        if move.kind == moves.SHOW:
            assert move.claim == (None if move.player else 0)
            taken += move.claim is not None and move.caller == 1
    assert taken >= 2 and rig.game.sides[0].hands == 0


def test_every_card_is_as_likely_in_every_place():
    seen = Counter(
        (place, card)
        for seed in range(260)
        for deal in range(20)
        for place, card in enumerate(pack.drawn(seed, deal, 4))
    )
    chi_squared = sum((times - 100) ** 2 / 100 for times in seen.values())
    assert len(seen) == 4 * 52 and 140 < chi_squared < 270  # 204 degrees of freedom


@pytest.mark.parametrize("board", ["pico", "keypad"])
def test_advice_ranks_six_cards_and_leaves_a_half_entered_hand_standing(boot, board):
    rig = boot(board)
    driver = play(rig, UNDER_WAY)
    driver.press("ok")
    enter(driver, "4 5")
    before = driver.status
    driver.menu("coach")
    enter(driver, "throw theirs 5 5 J Q 2 9")
    rig.wait(400)
    said = " ".join(rig.screen().split())
    assert (
        "Throw 2 9. Keep 5 5 J Q, worth about 12.5 with its pegging. Their crib gets 4.7." in said
    )
    rig.press("go") if board == "keypad" else rig.turn(1)
    rig.wait(400)
    rows = [line[1:].split() for line in rig.screen().split("\n")[1:6]]
    assert rows[0][:4] == ["2", "9", "12.5", "-4.7"]
    assert all(round(float(keep) + float(crib), 1) == float(net) for *_, keep, crib, net in rows)
    driver = Driver(rig)
    driver.press("ok")
    assert driver.status == before


def test_a_near_tie_is_shown_as_one(boot):
    rig = boot()
    driver = Driver(rig)
    driver.set_preference("suits", True)
    driver.menu("coach")
    enter(driver, "throw theirs 5 C 5 D 5 H K C K D K H")
    rig.wait(400)
    assert "It is close" in " ".join(rig.screen().split())
    rig.turn(1)
    rig.wait(400)
    assert [line[0] for line in rig.screen().split("\n")[1:5]] == ["=", "=", "=", " "]
    assert "too close to call" in rig.screen()


def test_practice_marks_the_answer_and_keeps_the_run():
    rig = Direct()
    driver = play(rig, UNDER_WAY)
    driver.menu("coach")
    driver.choose("practice")
    titles = []
    for error in (0, 0, 1, 0):
        hand = starter_last(rig.app.conversation.question)
        worth = count.total(hand, count.possible_bonuses(hand, False)[0])
        driver.choose(worth + error)
        titles.append(driver.status["title"].replace(f"{worth}, not {worth + 1}", "wrong"))
        driver.press("ok")
    assert titles == ["Right! 1 in a row", "Right! 2 in a row", "It is wrong", "Right! 1 in a row"]
    rig.hold("ok")
    assert (rig.status()["question"], rig.status()["scores"]) == ("peg", [30, 12])


def test_practice_favours_hands_with_something_to_miss():
    def long_fifteens(hand):
        return sum(
            kind == "fifteen" and bits.bit_count() > 2 for kind, _, bits in count.items(hand)
        )

    random.seed(0)
    asked = [starter_last(next(practice.practice(None))) for _ in range(200)]
    plain = [pack.drawn(seed, 0, 5) for seed in range(200)]
    assert sum(map(long_fifteens, asked)) > 2 * sum(map(long_fifteens, plain))


@pytest.mark.parametrize(("guess", "missed"), [(7, ["nobs"]), (6, ["fifteen"]), (8, []), (12, [])])
def test_what_was_missed_adds_up_to_the_shortfall(guess, missed):
    parts = count.items([4, 5, 6, 11, 2], count.NOBS)  # two fifteens, a run and his nobs: 8
    marks = practice.Marks(parts, guess, 0)
    assert [parts[at][0] for at in marks.missed] == missed


def test_without_a_screen_it_says_so_but_a_game_can_still_be_left():
    with pytest.raises(InputError, match="That needs a screen"):
        Driver(Direct("knob")).menu("coach")
    rig = Direct()
    against_the_board(rig)
    rig.screen.present = False
    Driver(rig).leave_the_board()
    assert not rig.status()["solo"] and tally.notebook(rig.app.table.store).latest == []


def test_advice_is_given_whatever_game_is_on_the_table():
    driver = play(Direct(), "game pegboard players=3")
    driver.menu("coach")
    enter(driver, "throw mine 5 5 J Q 2 9")
    assert driver.asks("advice")


def test_ok_on_the_win_screen_starts_a_rematch_but_a_double_press_does_not():
    rig = Direct()
    play(rig, UNDER_WAY)
    driver = against_the_board(rig, strength="gentle")
    while not driver.asks("over"):
        take_a_turn(driver)
    assert "OK: rematch" in rig.text()
    rig.press("ok")
    assert rig.status()["question"] == "over"
    rig.wait(600)
    rig.press("ok")
    assert (rig.status()["question"], rig.game.setup.opponent) == ("throw", GENTLE)
    Driver(rig).leave_the_board()
    assert rig.status()["scores"] == [30, 12]


@pytest.mark.parametrize("seed", range(6 if SOAK else 2))
def test_every_card_of_the_boards_and_every_point_of_the_play_stays_on_the_screen(seed):
    rig, chance = Direct(), random.Random(seed)
    driver, due, shown_ms = against_the_board(rig, seed, "gentle"), [], Counter()

    def note(change):
        move, deal = change.made, rig.game.deal
        scored = [(points, why) for _, points, why in rig.game.events if points]
        if move.kind in moves.HANDS or not (scored or (move.kind, move.player) == (moves.PLAY, 1)):
            return
        wanted = [f"+{sum(points for points, _ in scored)}"] if scored else []
        wanted += [why.replace("fifteen", "").replace("three of a kind", "") for _, why in scored]
        if move.kind == moves.PLAY:
            suit = "♣♦♥♠"[(move.cards[0] >> cards.SUIT_SHIFT) - 1]
            pile = cards.ranks_of(deal.last_pile)
            wanted += [cards.name(pile[-1]) + suit, str(sum(map(cards.value, pile)))]
        due.append((len(rig.app.table.store.history), wanted, 2000 if scored else 1000))

    rig.app.table.listeners.append(note)
    waited = 0
    while not driver.asks("over"):
        rig.wait(200)
        driver.status, waited = rig.status(), waited + 200
        if due and all(word in rig.text() for word in due[-1][1]):
            shown_ms[due[-1][0]] += 200
        if driver.status["options"] and not driver.asks("over") and waited >= 1200:
            driver.choose(chance.choice(driver.status["options"]))
        waited *= bool(driver.status["options"]) and waited < 1200
    assert len(due) > 25
    assert [each for each in due if shown_ms[each[0]] < each[2]] == []


def test_heels_are_explained_and_a_press_ends_the_pause():
    for seed in range(99):
        rig = Direct()
        driver = against_the_board(rig, seed)
        enter(driver, " ".join(driver.status["options"][:2]))
        if any(rig.status()["scores"]):
            break
    assert "A jack cut is heels" in rig.text()
    rig.wait(600)
    rig.press("ok")
    assert rig.status()["title"] in ("Your card?", "The board's turn")


def test_back_passes_over_the_coachs_menu_if_the_screen_has_come_loose(boot):
    board = boot()
    driver = Driver(board)
    driver.menu("coach")
    driver.choose("practice")
    board.plug_screen(False)
    board.wait(3000)
    board.press("undo")
    assert board.status()["question"] == "menu"
