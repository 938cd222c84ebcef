"""Run by test_micropython.py: imports the firmware, and plays the games in a script of inputs."""

import json
import sys

root, script = sys.argv[1:3]
sys.path.append(root + "/lib")
memory = __import__("cribboard.memory").memory
list(memory.grow_the_table_of_names())
memory.settle()
for name in sys.argv[3:]:
    __import__(name)
    memory.drop()


class Chain(list):
    def show(self):
        pass


class Screen:
    present = True

    def set_page(self, cells, turned):
        self.cells = cells

    def set_power(self, level):
        pass

    def draw_row(self):
        return False


def main():
    from cribboard.app import App
    from cribboard.config.checks import Checker
    from cribboard.config.parts import read_build
    from cribboard.lights.output import Output
    from cribboard.saving.journal import Journal
    from cribboard.service.status import status

    memory.settle()
    with open(root + "/boards/pico.json") as file:
        build = read_build("pico.json", json.load(file), Checker(lambda pin: int(pin[2:])))
    output = Output(build, lambda pin, length, order: Chain([0] * length))
    flash, screen, now = bytearray(b"\xff" * 4096), Screen(), 0

    def power_on():
        app = App(build, Journal(flash), output, lambda line: None, now)
        app.attach_screen(screen)
        return app

    app = power_on()
    with open(script) as lines:
        for line in lines:
            if line == "game\n":
                app, screen.present = None, not screen.present
                memory.drop()
                app = power_on()
                print(json.dumps(status(app)["scores"]))
                continue
            control, change, later = line.split()
            app.step(now + 1)
            now += int(later)
            app.step(now, [(control, int(change), now)])


main()
