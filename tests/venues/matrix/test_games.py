"""Whole games on a real Synapse: the bot is its own process, and the players are stock clients."""

import contextlib
import random
import re
import time

import pytest

from rtd_bot.store.library import Library
from rtd_bot.venues.matrix.credentials import Files
from tests.venues.matrix.people import ENCRYPTION
from tests.venues.matrix.process import Bot
from tests.venues.matrix.synapse import eventually

SET_UP = "[gm setting close: gm] [gm room Crypt] [gm npc Goblin: hp 90, in Crypt] [gm setting hostiles: wait]"
HIT = "[gm roll Brenna, Corin: 4] [gm roll Goblin: dodge 2 2] [gm resolve]"
"""Each attack is a success against a failed dodge, and deals the attacker's 12 Attack."""


class Game:
    """Brenna (played by Ann) and Corin (by Bob) face a Goblin."""

    def __init__(self, table, bot):
        self.table, self.bot = table, bot
        self.gm, self.ann, self.bob = table.gm, table.person("Ann"), table.person("Bob")

    def open(self, *, named=True, **options):
        self.room = self.table.room(self.ann, self.bob, **options)
        self.bot.watch(*[self.room] * named)
        eventually(lambda: self.gm.membership(self.room, self.table.bot) == "join", lambda: self.bot.log)

    def begin(self, *, set_up=SET_UP, **options):
        self.open(**options)
        self.say(self.gm, set_up)
        self.say(self.ann, "Name: Brenna\nCreature: Dwarf\nAppearance: Broad\nPersonality: Blunt")
        self.await_receipt(self.say(self.bob, "Name: Corin\nCreature: Elf\nAppearance: Thin\nPersonality: Wary"))

    def say(self, person, text):
        return person.say(self.room, text)

    def await_receipt(self, event):
        def answered():
            return any(
                event in str(sent["content"].get("m.relates_to")) for sent in self.gm.wire(self.room, self.table.bot)
            )

        eventually(answered, lambda: f"a receipt. The log:\n{self.bot.log}")

    def await_read(self, event):
        eventually(lambda: any(entry.post.id == event for entry in self.head.game.inbox))

    def await_message(self, words, count=1):
        return self.gm.await_message(self.room, self.table.bot, words, count)

    def await_result(self, number):
        return eventually(lambda: self.results(number), lambda: f"round {number}. The log:\n{self.bot.log}")[0]

    def messages(self):
        return self.gm.messages(self.room, self.table.bot)

    def results(self, number):
        results = (content for content in self.messages() if content["msgtype"] == "m.text")
        return [content for content in results if re.match(rf"Round {number}\b(?!:)", content["body"])]

    def attack(self):
        self.say(self.ann, "[attack Goblin]")
        self.say(self.bob, "[attack Goblin]")

    def catch_up(self):
        """Wait until the bot has dealt with all that came before, and has nothing left to send."""
        self.await_receipt(self.say(self.gm, "[gm setting close: gm]"))
        eventually(lambda: not self.head.outbox)

    @property
    def head(self):
        (folder,) = Library().folders()
        return folder.load()

    def hp(self):
        return {name: character.hp for name, character in self.head.game.state.characters.items()}


@pytest.fixture
def bot(new_table, tmp_path):
    with contextlib.closing(Bot(tmp_path / "home", tmp_path / "bot.log")) as bot:
        yield bot
        if (tmp_path / "bot.log").exists():
            assert "Traceback" not in bot.log
            assert Files().required_login().token not in bot.log


@pytest.fixture
def game(table, bot):
    return Game(table, bot)


@pytest.mark.parametrize("encrypted", [False, True], ids=["plain", "encrypted"])
def test_three_rounds(new_table, bot, encrypted):
    game = Game(new_table, bot)
    gm, ann, bob = game.gm, game.ann, game.bob
    bot.log_in(new_table.bot, new_table.url, "--allow", gm.id)
    game.begin(named=False, encrypted=encrypted)
    room = game.room

    # An edit counts in the original's place, and another's edit of it does not. A reply's quote is no action.
    action = game.say(ann, "[wait]")
    game.await_receipt(action)
    ann.edit(room, action, "[attack Goblin]")
    bob.edit(room, action, "[attack Corin]")
    bob.reply(room, action, ann, "[attack Goblin]", "Go on, then. [wait]")
    game.say(gm, HIT)
    first = game.await_result(1)
    assert game.hp() == {"Goblin": 78, "Brenna": 100, "Corin": 100}
    assert set(first["m.mentions"]["user_ids"]) == {ann.id, bob.id}
    assert (action, "✅") in gm.reactions(room, new_table.bot)

    # A deleted action is withdrawn. An excess one is ignored, with one quiet reply.
    withdrawn = game.say(ann, "[attack Corin]")
    game.await_receipt(withdrawn)
    ann.redact(room, withdrawn)
    game.attack()
    excess = game.say(bob, "[attack Brenna]")
    game.await_receipt(excess)
    game.say(gm, HIT)
    game.await_result(2)
    assert game.hp() == {"Goblin": 54, "Brenna": 100, "Corin": 100}
    (reply,) = [content for content in game.messages() if excess in str(content.get("m.relates_to"))]
    assert (reply["msgtype"], reply["m.mentions"]) == ("m.notice", {})

    # The GM turns Corin's hit into a miss.
    game.attack()
    game.say(gm, HIT)
    game.await_result(3)
    game.say(gm, "[gm override Corin: 2]")
    game.await_message("Round 3: correction")
    assert (game.head.game.state.round, game.hp()) == (3, {"Goblin": 42, "Brenna": 100, "Corin": 100})
    kinds = {event["type"] for event in gm.wire(room, new_table.bot)} - {"m.reaction"}
    assert kinds == {"m.room.encrypted" if encrypted else "m.room.message"}


def test_the_table_is_answered_counted_down_and_rolled_without_the_gm(game):
    game.begin(set_up="[gm room Crypt] [gm setting grace: 2s]")
    for question, answer in [("!help", "attack"), ("!sheet", "Brenna"), ("!status", "Corin")]:
        game.await_receipt(game.say(game.ann, question))
        assert answer in game.messages()[-1]["body"]
    game.say(game.ann, "[wait]")
    game.bob.send(game.room, {"msgtype": "m.emote", "body": "pries the lid off the coffin"})
    assert "pries the lid" in game.await_result(1)["body"]
    assert [content["msgtype"] for content in game.messages()].count("m.text") == 1
    # The command line works beside `watch`, which holds the account.
    assert "Round 2" in game.bot.run("status", game.room)


@pytest.mark.parametrize(("seed", "encrypted"), [(1, False), (2, True)], ids=["plain", "encrypted"])
def test_killed_at_seeded_points_it_loses_nothing_and_posts_nothing_twice(game, seed, encrypted):
    chance, proxy, bot = random.Random(seed), game.table.proxy, game.bot
    game.begin(encrypted=encrypted)
    proxy.forgets_transactions = True

    def kill_at_a_message(path):
        if "m.reaction" not in path:
            proxy.on_send = proxy.after_send = None
            bot.kill()
            return 502, {}
        return None

    for number, point in enumerate(chance.sample(["on_send", "after_send", "any moment"], 3), 1):
        game.attack()
        time.sleep(chance.random() / 20)  # Only to vary where the kill lands.
        bot.kill()
        bot.watch()
        if point == "any moment":
            game.catch_up()
            game.say(game.gm, HIT)
            time.sleep(chance.random() / 10)
            bot.kill()
        else:
            setattr(proxy, point, kill_at_a_message)
            game.say(game.gm, HIT)
            eventually(lambda: not bot.is_running, lambda: bot.log)
        bot.watch()
        game.await_result(number)
    game.catch_up()
    assert [len(game.results(number)) for number in (1, 2, 3, 4)] == [1, 1, 1, 0]
    assert game.hp()["Goblin"] == 90 - 6 * 12


def test_two_hundred_messages_while_it_is_off(game):
    game.begin(encrypted=True)
    game.bot.kill()
    game.say(game.ann, "[attack Goblin]")
    for number in range(200):
        game.ann.say(game.room, f"((chat {number}))", sync=False)
    game.say(game.bob, "[attack Goblin]")
    game.say(game.gm, HIT)
    game.bot.run("watch", "--once")
    assert (len(game.results(1)), game.hp()["Goblin"]) == (1, 66)


def test_a_result_goes_before_receipts_when_the_rate_is_limited(game):
    proxy = game.table.proxy
    game.begin()
    game.catch_up()
    proxy.on_send = lambda _: (429, {"errcode": "M_LIMIT_EXCEEDED", "retry_after_ms": 300})
    game.attack()
    eventually(lambda: game.head.outbox)
    game.say(game.gm, HIT)
    eventually(lambda: game.head.game.state.round == 1)
    before = len(game.gm.wire(game.room, game.table.bot))
    proxy.on_send = None
    result = game.await_result(1)
    assert game.gm.wire(game.room, game.table.bot)[before]["event_id"] == result["event_id"]


def test_an_unreadable_action_holds_the_round_with_one_notice(game):
    game.begin()
    gm, room = game.gm, game.room
    for person in (gm, game.ann, game.bob):
        person.use_encryption(room)
    gm.call("PUT", f"rooms/{room}/state/m.room.encryption/", **ENCRYPTION["content"])
    _, release = game.ann.say_without_key(room, "[attack Goblin]")
    game.await_message("cannot be decrypted")
    game.say(game.bob, "[attack Goblin]")
    resolve = game.say(gm, HIT)
    game.await_read(resolve)
    assert game.head.game.state.round == 0
    release()
    game.await_result(1)
    assert (game.hp()["Goblin"], game.head.game.state.characters["Brenna"].missed) == (66, 0)
    assert sum("cannot be decrypted" in content["body"] for content in game.messages()) == 1


def test_a_first_message_whose_key_comes_late_still_counts(game):
    game.open(encrypted=True)
    _, release = game.ann.say_without_key(game.room, "Name: Brenna\nCreature: Dwarf\n\n[wait]")
    game.await_message("cannot be decrypted")
    game.await_read(game.say(game.gm, "[gm resolve]"))
    release()
    assert "Brenna" in game.await_result(1)["body"]


def test_a_whole_round_from_the_gms_phone(game):
    gm, own = game.gm, game.table.bot
    game.begin(encrypted=True)
    chat = gm.create(own, is_direct=True, encrypted=True)
    for command in ("setting hold: on", "!gm room Ossuary", "npc Lurker: hp 9, in Ossuary"):
        gm.say(chat, command)
    game.attack()
    gm.say(chat, "roll Brenna, Corin: 4\nroll Goblin: dodge 2 2")
    gm.say(chat, "resolve")
    assert "Brenna" in gm.await_message(chat, own, "Draft of round 1")["body"]
    gm.say(chat, "!gm override Corin: 2")
    gm.say(chat, "narrate opening: The water begins to rise.")
    game.catch_up()
    assert game.results(1) == []
    gm.say(chat, "publish")
    assert "The water begins to rise." in game.await_result(1)["body"]
    assert (game.hp()["Goblin"], game.hp()["Lurker"]) == (78, 9)
    assert "Lurker" not in str(game.messages())
    assert len(Library().folders()) == 1


def test_each_trouble_is_logged_once_and_the_game_goes_on(game):
    gm, table, bot = game.gm, game.table, game.bot
    game.begin()
    game.attack()
    game.say(gm, HIT)
    game.await_result(1)
    game.catch_up()

    # After a rejoin the server sends the old `resolve` again.
    before = game.messages()
    gm.kick(game.room, table.bot)
    bot.await_log("was removed")
    gm.invite(game.room, table.bot)
    game.catch_up()
    assert (game.messages(), game.head.game.state.round) == (before, 1)

    table.proxy.down = True
    game.attack()
    bot.await_log("is not answering")
    table.proxy.down = False
    game.catch_up()

    table.revoke()
    game.say(gm, "((anyone there?))")
    bot.await_log("has ended")
    bot.log_in(table.bot, table.proxy.url)
    game.catch_up()

    gm.set_power(game.room, events_default=10)
    game.say(gm, HIT)
    bot.await_log("may not post")
    gm.set_power(game.room, events_default=0)
    game.await_result(2)

    game.room = gm.call("POST", f"rooms/{game.room}/upgrade", new_version="12")["replacement_room"]
    bot.await_log("was upgraded")
    gm.invite(game.room, table.bot)
    gm.invite(game.room, game.ann.id)
    game.ann.join(game.room)
    game.say(game.ann, "[attack Goblin]")
    game.say(gm, HIT)
    game.await_result(3)
    assert game.hp()["Goblin"] == 90 - 5 * 12
    for trouble in ("was removed", "is not answering", "has ended", "may not post", "was upgraded"):
        assert bot.log.count(trouble) == 1, bot.log
