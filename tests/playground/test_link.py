"""The way to the daemon: a secret, a restart, and the demo."""

import os
import re
import signal
import subprocess

from play import RINGMASTER, RINGMASTERD, ROOT, PlaygroundTest, main

RULES = {"policy": "lively", "enemies": {"goblin": {"speed_mps": 10}}}

FILL_WITH_GUESTS = """
import('/sdk/browser.js').then(async ({ connect }) => {
  window.guests = [];
  while (guests.length < 8) {
    const guest = await connect(`ws://${location.host}/api/play`);
    guest.predict({ enemies: 'goblin' });
    await guest.flush(100000);
    guests.push(guest);
  }
}).then(arguments[0]);
"""


class Link(PlaygroundTest):
    def test_with_a_secret_it_plays_until_its_token_is_no_good(self):
        self.write("secret", "a secret of thirty-two bytes or more")
        self.serve(RULES, "--secret-file=secret")
        token = self.command("token", "admin", "--secret-file=secret")
        self.browser.get(f"http://anyone:{token}@{self.console}/#/playground?health=1000")
        self.start_playing()
        self.find(".reasons .reason", "^attacking")

        self.write("secret", "another secret, which is just as long")
        self.daemon.send_signal(signal.SIGHUP)
        self.find(".notice", "There is no link to the daemon")

    def test_a_fight_waits_out_a_restart_and_resumes(self):
        self.serve(RULES)
        self.begin(group="goblin:3", health=1000, policy="steady")
        self.until(lambda: self.figure("Hits taken") > 0, "a hit")
        self.daemon.kill()
        self.daemon.wait()
        self.find(".notice", "no link to the daemon: the daemon does not answer")
        hits, time = self.figure("Hits taken"), self.figure("Time")
        self.browser.execute_async_script("setTimeout(arguments[0], 400)")
        self.assertEqual(self.figure("Time"), time)

        self.serve(RULES, console=self.console)
        self.find(".notice", "the fight has resumed")
        self.await_encounter(policy="steady", kinds=[["goblin", 3, 0]])
        self.until(lambda: self.figure("Hits taken") > hits + 3, "new attacks")

    def test_a_fight_that_is_asked_for_in_an_outage_is_offered_after_it(self):
        self.serve(RULES)
        self.begin()
        self.daemon.kill()
        self.daemon.wait()
        self.press("KeyR")
        self.find(".arena.vacant")
        self.serve(RULES, console=self.console)
        self.find(".banner", "starts the fight")

    def test_one_playground_too_many_says_so_and_waits(self):
        self.serve(RULES)
        self.browser.get(f"http://{self.console}/")
        self.browser.execute_async_script(FILL_WITH_GUESTS)
        self.click("Playground")
        self.find(".notice", "too many playgrounds are open")
        self.browser.execute_script("guests[0].disconnect()")
        self.until(lambda: not self.all(".notice"), "a link")
        self.start_playing()

    def test_the_demo_shows_enemies_waiting_and_leads_to_the_playground(self):
        (self.folder / "build").mkdir()
        (self.folder / "build" / "ringmasterd").symlink_to(RINGMASTERD)
        (self.folder / "build" / "ringmaster").symlink_to(RINGMASTER)
        (self.folder / "examples").symlink_to(ROOT / "examples")
        line = [ROOT / "scripts" / "demo", "--watch"]
        demo = self.start(line, stdout=subprocess.PIPE, text=True, start_new_session=True)
        self.addCleanup(demo.communicate)
        self.addCleanup(os.kill, demo.pid, signal.SIGTERM)
        printed = "".join(demo.stdout.readline() for _ in range(3))
        watch, play = re.findall(r"http://\S+", printed)

        self.browser.get(watch)
        self.find("a.row").click()
        self.find("main", "needs . grid capacity, 0 free")

        self.browser.get(play)
        self.start_playing()
        self.find(".reasons .waiting .reason", "in line")


main()
