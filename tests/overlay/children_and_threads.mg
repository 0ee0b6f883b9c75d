// A child that shares our memory until its exec leaves the parent whole, and a call on all threads reaches each one.
// also: O0 stress
package main

import (
	"fmt"
	"os/exec"
	"runtime"
	"sync"
	"syscall"
)

const setKeepCaps, getKeepCaps = 8, 7

func main() {
	var wg sync.WaitGroup
	for worker := range 4 {
		wg.Go(func() {
			for i := range 10 {
				command := exec.Command("echo", fmt.Sprint(worker, i))
				command.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGKILL}
				if out, err := command.Output(); err != nil || string(out) != fmt.Sprintln(worker, i) {
					panic(fmt.Sprint(out, err))
				}
			}
		})
	}
	wg.Wait()
	missing := exec.Command("/bin/true")
	missing.Dir = "/no/such/folder"
	fmt.Println(missing.Run())

	var locked sync.WaitGroup
	changed, answers := make(chan bool), make(chan uintptr)
	locked.Add(3)
	for range 3 {
		go func() {
			runtime.LockOSThread()
			locked.Done()
			<-changed
			answer, _, _ := syscall.RawSyscall(syscall.SYS_PRCTL, getKeepCaps, 0, 0)
			answers <- answer
		}()
	}
	locked.Wait()
	_, _, errno := syscall.AllThreadsSyscall(syscall.SYS_PRCTL, setKeepCaps, 1, 0)
	close(changed)
	fmt.Println(int(errno), <-answers, <-answers, <-answers)
	_, _, errno = syscall.AllThreadsSyscall(syscall.SYS_PRCTL, setKeepCaps, 2, 0)
	fmt.Println(errno)
}
