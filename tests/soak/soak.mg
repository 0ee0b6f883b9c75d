// Mixes channels, timers, sockets, system calls, locks, spinning and allocation, and checks every result.
// It fails if an activity stalls, or if memory, goroutines, threads or descriptors pile up. The argument is
// how long to run; `tools/dev soak` gives it half an hour.

// args: 1s
// env: GOMAXPROCS=4
// also: stress
// timeout: 60
package main

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"math/rand"
	"net"
	"os"
	"runtime"
	"runtime/debug"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"time"
)

const (
	stallLimit     = time.Minute
	reportInterval = time.Minute
)

// An activity is run over and over. Each round leaves nothing behind, and panics on a wrong result.
type activity struct {
	name   string
	round  func(*rand.Rand)
	rounds atomic.Int64
}

var activities = []*activity{
	{name: "pipeline", round: pipeline},
	{name: "timers", round: timers},
	{name: "sockets", round: sockets},
	{name: "pipes", round: pipes},
	{name: "locks", round: locks},
	{name: "spinning", round: spinning},
	{name: "shuffling", round: shuffling},
	{name: "unwinding", round: unwinding},
	{name: "finalizers", round: finalizers},
}

func require(holds bool, what string) {
	if !holds {
		panic("soak: " + what)
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// A parcel's contents all follow from its id, so any damage shows.
type parcel struct {
	id    int
	label string
	data  []byte
	boxed any
	next  *parcel
}

func newParcel(id int) *parcel {
	size := id % 300
	if id%211 == 0 {
		size = id % 100000
	}
	return &parcel{id: id, label: strconv.Itoa(id), data: bytes.Repeat([]byte{byte(id)}, size), boxed: &id}
}

func (p *parcel) check() int {
	intact := p.label == strconv.Itoa(p.id) && *p.boxed.(*int) == p.id && bytes.Count(p.data, []byte{byte(p.id)}) == len(p.data)
	require(intact, "a parcel is damaged")
	return p.id
}

func pipeline(r *rand.Rand) {
	const count = 500
	first := r.Intn(1 << 30)
	left, right, out := make(chan *parcel), make(chan *parcel, r.Intn(8)), make(chan parcel, r.Intn(3))
	go func() {
		defer close(left)
		defer close(right)
		for i := range count {
			select {
			case left <- newParcel(first + i):
			case right <- newParcel(first + i):
			}
		}
	}()
	var workers sync.WaitGroup
	for _, in := range []chan *parcel{left, left, right, right} {
		workers.Go(func() {
			for p := range in {
				out <- *p
			}
		})
	}
	go func() {
		workers.Wait()
		close(out)
	}()
	sum := 0
	for p := range out {
		sum += p.check() - first
	}
	require(sum == count*(count-1)/2, "a parcel was lost or delivered twice")
}

func timers(r *rand.Rand) {
	fired := make(chan *parcel)
	expected := 0
	for range 50 {
		p := newParcel(r.Intn(1 << 30))
		timer := time.AfterFunc(time.Duration(r.Intn(2e6)), func() { fired <- p })
		if r.Intn(2) == 0 || !timer.Stop() {
			expected += p.id + 1
		}
	}
	for expected > 0 {
		expected -= (<-fired).check() + 1
	}
	require(expected == 0, "a stopped timer fired")

	start, delay := time.Now(), time.Duration(r.Intn(3e6))
	ctx, cancel := context.WithTimeout(context.Background(), delay)
	defer cancel()
	ticker := time.NewTicker(300 * time.Microsecond)
	defer ticker.Stop()
	for ctx.Err() == nil {
		select {
		case <-ticker.C:
		case <-ctx.Done():
		}
	}
	require(time.Since(start) >= delay, "a deadline came early")
}

// transfer checks that random bytes written to one end come out of the other.
func transfer(r *rand.Rand, to io.Writer, from io.Reader) {
	sent := make([]byte, 1+r.Intn(200000))
	r.Read(sent)
	var writer sync.WaitGroup
	writer.Go(func() { must(to.Write(sent)) })
	received := must(io.ReadAll(io.LimitReader(from, int64(len(sent)))))
	writer.Wait()
	require(bytes.Equal(sent, received), "bytes changed on their way")
}

func sockets(r *rand.Rand) {
	listener := must(net.Listen("tcp", "127.0.0.1:0"))
	defer listener.Close()
	client := must(net.Dial("tcp", listener.Addr().String()))
	server := must(listener.Accept())
	var echo sync.WaitGroup
	echo.Go(func() { must(io.Copy(server, server)) })
	for range 20 {
		transfer(r, client, client)
	}
	client.SetReadDeadline(time.Now().Add(time.Millisecond))
	_, err := client.Read(make([]byte, 1))
	require(os.IsTimeout(err), "a read did not time out")
	client.Close()
	echo.Wait()
	server.Close()
}

func pipes(r *rand.Rand) {
	reader, writer, err := os.Pipe()
	require(err == nil, "no pipe")
	defer reader.Close()
	defer writer.Close()
	must(0, syscall.SetNonblock(int(reader.Fd()), false)) // So that a read blocks its thread.
	must(0, syscall.SetNonblock(int(writer.Fd()), false))
	transfer(r, writer, reader)
}

func locks(r *rand.Rand) {
	var mutex sync.RWMutex
	shelf := map[int]*parcel{}
	var workers sync.WaitGroup
	first := r.Intn(1 << 30)
	for worker := range 8 {
		workers.Go(func() {
			for id := first + worker*100; id < first+(worker+1)*100; id++ {
				mutex.Lock()
				shelf[id] = newParcel(id)
				mutex.Unlock()
				mutex.RLock()
				require(shelf[id].check() == id, "a map lost an entry")
				mutex.RUnlock()
			}
		})
	}
	workers.Wait()
	require(len(shelf) == 800, "a map has the wrong size")
}

// spinning makes no call, so only a signal can stop it, and only its registers keep the ring alive.
func spinning(r *rand.Rand) {
	p := newParcel(1)
	p.next = newParcel(2)
	p.next.next = p
	laps := r.Intn(2e6)
	sum := 0.0
	for range 2 * laps {
		sum += float64(p.id)
		p = p.next
	}
	require(sum == float64(3*laps) && p.check() == 1, "a preempted loop went wrong")
}

// shuffling moves the only pointers to objects about, singly and in bulk.
func shuffling(r *rand.Rand) {
	parcels := make([]*parcel, 1+r.Intn(6000))
	for i := range parcels {
		parcels[i] = newParcel(i)
	}
	for range 10 {
		r.Shuffle(len(parcels), func(i, j int) { parcels[i], parcels[j] = parcels[j], parcels[i] })
		cut := r.Intn(len(parcels))
		head := append([]*parcel(nil), parcels[:cut]...)
		copy(parcels[copy(parcels, parcels[cut:]):], head)
	}
	sum := 0
	for _, p := range parcels {
		sum += p.check()
	}
	require(sum == len(parcels)*(len(parcels)-1)/2, "a shuffle lost a parcel")
}

func descend(depth int, unwound *int) {
	p := newParcel(depth)
	defer func() { *unwound += p.check() }()
	if depth == 0 {
		runtime.Gosched()
		panic(p)
	}
	descend(depth-1, unwound)
}

func unwinding(r *rand.Rand) {
	depth, unwound := r.Intn(2000), 0
	defer func() {
		require(recover().(*parcel).check() == 0 && unwound == depth*(depth+1)/2, "a panic skipped a frame")
	}()
	descend(depth, &unwound)
}

func finalizers(r *rand.Rand) {
	const count = 100
	finalized := make(chan int, count)
	for range count {
		runtime.SetFinalizer(newParcel(r.Intn(1<<30)), func(p *parcel) { finalized <- p.check() })
	}
	for len(finalized) < count/2 { // A conservative root may keep a few.
		runtime.GC()
		time.Sleep(time.Millisecond)
	}
}

// usage is what the process holds while no round is under way.
type usage struct {
	liveKB, residentKB, goroutines, threads, descriptors int
}

func statusField(name string) int {
	_, rest, _ := strings.Cut(string(must(os.ReadFile("/proc/self/status"))), name+":")
	return must(strconv.Atoi(strings.Fields(rest)[0]))
}

func measure() usage {
	debug.FreeOSMemory()
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	descriptors := len(must(os.ReadDir("/proc/self/fd")))
	return usage{int(stats.HeapAlloc >> 10), statusField("VmRSS"), runtime.NumGoroutine(), statusField("Threads"), descriptors}
}

func (u usage) exceeds(first usage) bool {
	return u.liveKB > first.liveKB+4<<10 || u.residentKB > first.residentKB+32<<10 ||
		u.goroutines > first.goroutines+20 || u.threads > first.threads+20 || u.descriptors > first.descriptors+2
}

// runAll runs every activity at once, for at least one round.
func runAll(duration time.Duration, seed int64) {
	watchdog := time.AfterFunc(duration+stallLimit, func() {
		stacks := make([]byte, 1<<20)
		os.Stderr.Write(stacks[:runtime.Stack(stacks, true)])
		panic("soak: an activity has stalled")
	})
	defer watchdog.Stop()
	end := time.Now().Add(duration)
	var running sync.WaitGroup
	for i, a := range activities {
		running.Go(func() {
			r := rand.New(rand.NewSource(seed + int64(i)))
			for again := true; again; again = time.Now().Before(end) {
				a.round(r)
				a.rounds.Add(1)
			}
		})
	}
	running.Wait()
}

func main() {
	duration := must(time.ParseDuration(os.Args[1]))
	stretches := max(int(duration/reportInterval), 2)
	var first usage
	for stretch := range stretches {
		runAll(duration/time.Duration(stretches), int64(stretch*len(activities)))
		now := measure()
		fmt.Fprintf(os.Stderr, "%d of %d: %+v\n", stretch+1, stretches, now)
		if stretch == 0 {
			first = now
		}
		require(!now.exceeds(first), "the process is growing")
	}
	for _, a := range activities {
		fmt.Fprintln(os.Stderr, a.name, a.rounds.Load(), "rounds")
	}
	fmt.Println("ok")
}
