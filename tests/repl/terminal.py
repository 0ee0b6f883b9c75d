"""Types at `mgo repl` through a pseudo-terminal. Each step waits for an event, and never for a time."""

import os
import pty
import select
import sys
import termios
import time
from pathlib import Path

INTERRUPT, END, UP, LEFT, LINE_START, ERASE = "\x03", "\x04", "\x1b[A", "\x1b[D", "\x01", "\x7f"
LOCAL_FLAGS = 3  # Their index in a terminal's attributes.
PATIENCE = 600  # Seconds, only so that a hang shows what was printed.


class Terminal:
    def __init__(self, mgo: str) -> None:
        self.process, self.file = pty.fork()
        if self.process == 0:
            os.execve(mgo, [mgo, "repl"], os.environ | {"TERM": "xterm", "NO_COLOR": "1"})
        self.unread = b""
        self.expect("mgo> ")

    def type(self, keys: str) -> None:
        """The editor shows its prompt before it leaves canonical mode, in which the kernel would act on some keys."""
        while keys != INTERRUPT and termios.tcgetattr(self.file)[LOCAL_FLAGS] & termios.ICANON:
            time.sleep(0.001)
        os.write(self.file, keys.encode())

    def await_text(self, text: str) -> None:
        while text.encode() not in self.unread:
            ready, _, _ = select.select([self.file], [], [], PATIENCE)
            assert ready, f"no {text!r} in {self.unread[-2000:]!r}"
            self.unread += os.read(self.file, 1 << 16)

    def expect(self, text: str) -> None:
        self.await_text(text)
        self.unread = self.unread.partition(text.encode())[2]

    def enter(self, keys: str, answer: str = "") -> None:
        self.type(keys + "\r")
        self.expect(f"\n{answer}\r\nmgo> " if answer else "\nmgo> ")

    def interrupt(self, statement: str) -> None:
        self.type(f'defer fmt.Println("un" + "wound"); fmt.Println("be" + "gun"); {statement}\r')
        self.expect("begun")
        self.type(INTERRUPT)
        self.await_text("unwound")  # An input that is held up in a system call unwinds after the prompt is back.
        self.expect("interrupted")
        self.expect("mgo> ")

    def discard(self) -> None:
        """Ctrl-C interrupts the editor's read, so that must have begun."""
        threads = list(Path(f"/proc/{self.process}/task").glob("*/status"))
        while not all("(sleeping)" in thread.read_text() for thread in threads):
            time.sleep(0.001)
        self.type(INTERRUPT)
        self.expect("\nmgo> ")

    def leave(self) -> None:
        self.type(END)
        assert os.waitpid(self.process, 0)[1] == 0


def main(mgo: str) -> None:
    terminal = Terminal(mgo)
    terminal.enter(f"2 + 4x{ERASE}{LEFT}1{LINE_START}1", "26")
    terminal.enter(UP + "0", "152")
    terminal.enter(f'len("é世x{ERASE}")', "5")

    terminal.enter("type animal struct{ legCount int }")
    terminal.enter("func (animal) speak() string { return `woof` }")
    terminal.enter("doggy := anim\t{4}")
    terminal.enter("dogg\t.leg\t", "4")
    terminal.enter("[]animal{doggy}[0].sp\t()", '"woof"')
    terminal.enter('strings.Repe\t("go", 2)', '"gogo"')
    terminal.type("strings.Has\t")
    terminal.expect("HasSuffix")
    terminal.expect("mgo> strings.Has")
    terminal.enter('P\t("go", "g")', "true")

    terminal.type("func sum(n int) (total int) {\r\tfor i := range n {\r\t\ttotal += i\r\t}\r\treturn\r}\r")
    terminal.expect("\nmgo> ")
    terminal.enter("sum(5)", "10")

    terminal.enter("spins, counts, c := 0, map[int]int{}, make(chan int)")
    terminal.enter("go func() { for { time.Sleep(time.Hour); c <- 0 } }()")
    terminal.interrupt("for {}")
    terminal.interrupt("for { fmt.Print(``) }")
    terminal.interrupt("for { spins++; counts[spins%100]++ }")
    terminal.interrupt("time.Sleep(time.Hour)")
    terminal.interrupt("<-c")
    terminal.enter("counts[-1]++; go func() { c <- counts[-1] }(); <-c", "1")
    terminal.leave()

    again = Terminal(mgo)
    again.type(UP)
    again.expect("<-c")
    again.discard()
    again.type("if true {\r")
    again.expect("...  ")
    again.discard()
    again.enter("6 * 7", "42")
    termios.tcsetwinsize(again.file, (24, 60))
    again.type('fmt.Print("un" + "ended")\r')
    again.expect("unended" + " " * 60 + "\r")  # These wrap, so that the prompt starts a line.
    again.expect("mgo> ")
    again.leave()


if __name__ == "__main__":
    main(sys.argv[1])
