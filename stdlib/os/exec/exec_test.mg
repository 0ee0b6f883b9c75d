package exec_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"
	"time"
)

func shell(script string, args ...string) *exec.Cmd {
	return exec.Command("sh", append([]string{"-c", script, "sh"}, args...)...)
}

func outcome(output []byte, err error) string { return fmt.Sprintf("%q %v", output, err) }

func expect(t *testing.T, got any, want string) {
	t.Helper()
	if text := fmt.Sprint(got); text != want {
		t.Errorf("got %s, want %s", text, want)
	}
}

func TestSurroundings(t *testing.T) {
	c := shell(`cat; echo "$1" $KEY; pwd >&2`, "$HOME; two words")
	c.Stdin, c.Dir, c.Env = strings.NewReader("in "), "/", append(os.Environ(), "KEY=old", "KEY=new")
	expect(t, outcome(c.CombinedOutput()), `"in $HOME; two words new\n/\n" <nil>`)
}

func TestFailures(t *testing.T) {
	c := shell("echo oops >&2; exit 3")
	_, err := c.Output()
	failure, _ := errors.AsType[*exec.ExitError](err)
	expect(t, outcome(failure.Stderr, err), `"oops\n" exit status 3`)
	expect(t, c.Wait(), "exec: Wait was already called")
	expect(t, c.Process.Kill(), "os: process already finished")
	expect(t, shell("kill -TERM $$").Run(), "signal: terminated")
	expect(t, exec.Command("no-such-program").Run(), `exec: "no-such-program": executable file not found in $PATH`)
	expect(t, exec.Command("/no/such").Run(), "fork/exec /no/such: no such file or directory")
}

func TestPipesAndExtraFiles(t *testing.T) {
	r, w, _ := os.Pipe()
	c := shell("cat; echo extra >&3")
	in, _ := c.StdinPipe()
	out, _ := c.StdoutPipe()
	c.ExtraFiles, c.SysProcAttr = []*os.File{w}, &syscall.SysProcAttr{Setpgid: true}
	expect(t, c.Start(), "<nil>")
	group, _ := syscall.Getpgid(c.Process.Pid)
	expect(t, group, fmt.Sprint(c.Process.Pid))
	w.Close()
	go func() {
		in.Write(make([]byte, 1<<20))
		in.Close()
	}()
	n, _ := io.Copy(io.Discard, out)
	expect(t, fmt.Sprint(n, c.Wait()), "1048576 <nil>")
	expect(t, outcome(io.ReadAll(r)), `"extra\n" <nil>`)
}

func TestContextKills(t *testing.T) {
	ctx, cancel := context.WithCancel(context.Background())
	c := exec.CommandContext(ctx, "sleep", "100")
	c.Start()
	cancel()
	expect(t, c.Wait(), "signal: killed")
	expect(t, exec.CommandContext(ctx, "true").Run(), "context canceled")
}

func TestWaitDelayCutsPipesThatAGrandchildHolds(t *testing.T) {
	r, w, _ := os.Pipe()
	defer w.Close() // This ends the grandchild.
	c := shell("cat <&3 &")
	c.ExtraFiles, c.WaitDelay = []*os.File{r}, 10*time.Millisecond
	_, err := c.Output()
	expect(t, err, "exec: WaitDelay expired before I/O complete")
}
