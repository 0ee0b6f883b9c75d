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
func mgo_repl_publish(functions, restarts, globals, privates uintptr)
func mgo_repl_enter_input()
func mgo_repl_input_ended() bool
func mgo_repl_end_deadlock(thorough bool)
func mgo_repl_interrupt(urgency int) bool
func mgo_repl_must_stop() bool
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
	queued   []func()      // The parts of the next input.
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
		mgo_repl_publish(numbers[0], numbers[1], numbers[2], numbers[3])
		addLoaded(unsafe.Slice((**abi.Type)(unsafe.Pointer(numbers[4])), numbers[5]))
	case "forget-itabs":
		for i := range itabBuckets {
			abi.AtomicSwap(&itabBuckets[i], 0)
		}
	case "goroutines":
		printGoroutines()
	case "queue":
		code := &numbers[0] // A func value points to the address of its code.
		h.queued = append(h.queued, *(*func())(unsafe.Pointer(&code)))
	case "call":
		parts, h.queued = h.queued, nil
		if h.atPrompt {
			h.start()
			return h.wait()
		}
		Continue()
	case "wait":
		return h.wait()
	case "interrupt":
		return h.interrupt()
	}
	return "done"
}

func (h *host) start() {
	entered := make(chan struct{})
	h.returned, h.patience, h.searchAt = make(chan struct{}), time.Millisecond, time.Now().Add(100*time.Millisecond)
	go run(entered, h.returned)
	<-entered
}

//mgo:wrapper
func run(entered, returned chan struct{}) {
	mgo_repl_enter_input()
	close(entered)
	Continue()
	close(returned)
}

// outcome waits for a while, and returns the answer that says how the input has fared.
func (h *host) outcome(patience time.Duration) string {
	timer := time.NewTimer(patience)
	defer timer.Stop()
	select {
	case <-h.returned:
		for !mgo_repl_input_ended() { // Or the next input could see its goroutine.
			runtime.Gosched()
		}
	case <-timer.C:
		if !mgo_repl_input_ended() {
			return "running"
		}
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

// While polling is set, the loops of inputs call poll at each turn; see codegen/passes/polls.cpp.
var polling uint32

//mgo:wrapper
func poll() {
	if mgo_repl_must_stop() {
		runtime.Goexit()
	}
}

// interrupt gives a loop a moment to finish its turn, and then a call one to return to the user's code. After that it
// ends the input wherever it is.
func (h *host) interrupt() string {
	abi.AtomicSwap(&polling, 1)
	defer abi.AtomicSwap(&polling, 0)
	for urgency, milliseconds := range []int{100, 400, 100, 500} {
		arranged := false
		for range milliseconds {
			arranged = arranged || mgo_repl_interrupt(urgency)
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
