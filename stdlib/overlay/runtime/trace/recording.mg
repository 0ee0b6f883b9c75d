package trace

import (
	"errors"
	"io"
	"runtime"
	"sync"
)

// Traces are in mgo's own format, for `mgo trace`. Annotations also reach one that MGO_TRACE has started.

func mgo_tracing() bool
func mgo_trace_task(id, parent uint64, taskType string)
func mgo_trace_task_end(id uint64)
func mgo_trace_region(task, ends uint64, regionType string)
func mgo_trace_log(task uint64, category, message string)
func mgo_go_system(function func())

func IsEnabled() bool { return mgo_tracing() }

var mgoCopying sync.WaitGroup

// The goroutine that copies the trace is the runtime's own, so that the pages leave it out.
func Start(w io.Writer) error {
	tracing.Lock()
	defer tracing.Unlock()
	if IsEnabled() {
		return errors.New("tracing is already enabled")
	}
	if err := runtime.StartTrace(); err != nil {
		return err
	}
	mgoCopying.Add(1)
	mgo_go_system(func() {
		defer mgoCopying.Done()
		for data := runtime.ReadTrace(); data != nil; data = runtime.ReadTrace() {
			w.Write(data)
		}
	})
	return nil
}

func Stop() {
	tracing.Lock()
	defer tracing.Unlock()
	runtime.StopTrace()
	mgoCopying.Wait() // So that the race detector knows that the writes are over.
}

func userTaskCreate(id, parentID uint64, taskType string) { mgo_trace_task(id, parentID, taskType) }
func userTaskEnd(id uint64)                               { mgo_trace_task_end(id) }
func userRegion(id, mode uint64, regionType string)       { mgo_trace_region(id, mode, regionType) }
func userLog(id uint64, category, message string)         { mgo_trace_log(id, category, message) }

// A trace can be read only from its start, so its last few seconds alone would be of no use.
func (fr *FlightRecorder) Start() error {
	return errors.New("mgo has no flight recorder: use trace.Start")
}

// Only a flight recorder that has started would call these.
func runtime_traceAdvance(stopTrace bool)      {}
func runtime_traceClockNow() uint64            { return 0 }
func runtime_traceClockUnitsPerSecond() uint64 { return 1 }
func runtime_readTrace() []byte                { return runtime.ReadTrace() }
