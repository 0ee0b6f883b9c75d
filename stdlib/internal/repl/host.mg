// Package repl is the program that `mgo repl` keeps running, and adds each input to. That command is
// another process, which writes code into this one's memory and then sends requests; see tools/repl/host.h.
package repl

import (
	"fmt"
	"internal/abi"
	"os"
	"runtime"
	"strconv"
	"strings"
	"syscall"
	"time"
	"unsafe"
)

// The descriptors that the process starts with.
const (
	socket       = 3
	sharedMemory = 4
)

func mgo_repl_begin(file int, forgiving bool)
func mgo_repl_publish(functions, restarts, globals uintptr)
func mgo_repl_enter_input()
func mgo_repl_input_ended() bool
func mgo_repl_end_deadlock(thorough bool)
func mgo_repl_interrupt(anywhere bool) bool
func mgo_repl_goroutines(buffer *byte, capacity int) int
func mgo_go_system(function func())
func mgo_signal_set(signal, action int32)

//go:linkname addLoaded reflect.addLoaded
func addLoaded(types []*abi.Type)

//go:linkname itabBuckets runtime.itabBuckets
var itabBuckets [1024]uintptr

//go:linkname replacesFinalizerRunner runtime.replacesFinalizerRunner
var replacesFinalizerRunner bool

// Serve answers requests until the socket is closed. At a prompt, mistakes and Ctrl-C end only an input. Otherwise the
// inputs run on the main goroutine, as the statements of any program do.
func Serve(atPrompt bool) {
	mgo_repl_begin(sharedMemory, atPrompt)
	syscall.Close(sharedMemory)
	syscall.CloseOnExec(socket)
	h := &host{atPrompt: atPrompt}
	if !atPrompt {
		h.serve()
	}
	replacesFinalizerRunner = true
	const queue = 1 // Unlike ignoring the signal, this does not pass to a child process.
	mgo_signal_set(int32(syscall.SIGINT), queue)
	mgo_go_system(h.serve)
	runtime.Goexit()
}

type host struct {
	atPrompt bool
	returned chan struct{} // Closed when the running input returns.
	patience time.Duration // How long the next request waits for that.
	searchAt time.Time     // When next to search the heap for a deadlock.
}

//mgo:wrapper
func (h *host) serve() {
	buffer := make([]byte, 256)
	for {
		length, err := syscall.Read(socket, buffer)
		if err == syscall.EINTR {
			continue
		}
		if length <= 0 {
			os.Exit(0)
		}
		words := strings.Fields(string(buffer[:length]))
		var numbers []uintptr
		for _, word := range words[1:] {
			number, _ := strconv.ParseUint(word, 10, 64)
			numbers = append(numbers, uintptr(number))
		}
		syscall.Write(socket, []byte(h.answer(words[0], numbers)))
	}
}

//mgo:wrapper
func (h *host) answer(request string, numbers []uintptr) string {
	switch request {
	case "publish":
		mgo_repl_publish(numbers[0], numbers[1], numbers[2])
		addLoaded(unsafe.Slice((**abi.Type)(unsafe.Pointer(numbers[3])), numbers[4]))
	case "forget-itabs":
		for i := range itabBuckets {
			abi.AtomicSwap(&itabBuckets[i], 0)
		}
	case "goroutines":
		printGoroutines()
	case "call":
		code := &numbers[0] // A func value points to the address of its code.
		function := *(*func())(unsafe.Pointer(&code))
		if h.atPrompt {
			h.start(function)
			return h.wait()
		}
		function()
	case "wait":
		return h.wait()
	case "interrupt":
		return h.interrupt()
	}
	return "done"
}

func (h *host) start(function func()) {
	entered := make(chan struct{})
	h.returned, h.patience, h.searchAt = make(chan struct{}), time.Millisecond, time.Now().Add(100*time.Millisecond)
	go run(function, entered, h.returned)
	<-entered
}

//mgo:wrapper
func run(function func(), entered, returned chan struct{}) {
	mgo_repl_enter_input()
	close(entered)
	function()
	close(returned)
}

// outcome waits for a while, and returns the answer that says how the input has fared.
func (h *host) outcome(patience time.Duration) string {
	timer := time.NewTimer(patience)
	defer timer.Stop()
	select {
	case <-h.returned:
		return "done"
	case <-timer.C:
	}
	if !mgo_repl_input_ended() {
		return "running"
	}
	select {
	case <-h.returned:
		return "done"
	default:
		return "failed"
	}
}

func (h *host) wait() string {
	answer := h.outcome(h.patience)
	h.patience = min(2*h.patience, 100*time.Millisecond)
	if answer == "running" {
		// A search stops the world, so it gets only a small share of the time.
		start := time.Now()
		thorough := start.After(h.searchAt)
		mgo_repl_end_deadlock(thorough)
		if thorough {
			h.searchAt = start.Add(100 * time.Since(start))
		}
	}
	return answer
}

// interrupt gives the library a moment to return to the user's code, and then ends the input wherever it is.
func (h *host) interrupt() string {
	for _, anywhere := range []bool{false, true} {
		arranged := false
		for range 500 {
			arranged = arranged || mgo_repl_interrupt(anywhere)
			if answer := h.outcome(time.Millisecond); answer != "running" {
				return answer
			}
		}
	}
	return "running"
}

func printGoroutines() {
	for buffer := make([]byte, 64<<10); ; buffer = make([]byte, 4*len(buffer)) {
		if length := mgo_repl_goroutines(&buffer[0], len(buffer)); length == 0 {
			fmt.Println("no goroutines")
			return
		} else if length < len(buffer) {
			os.Stdout.Write(buffer[:length])
			return
		}
	}
}
