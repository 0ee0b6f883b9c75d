package signal

import "runtime"

// See runtime/process/signals.cpp.

func mgo_signal_set(signal, action uint32)
func mgo_signal_ignored(signal uint32) bool
func mgo_signal_receive() uint32
func mgo_signal_idle() bool

const (
	mgoRestore = iota
	mgoQueue
	mgoIgnore
)

func signal_disable(signal uint32)      { mgo_signal_set(signal, mgoRestore) }
func signal_enable(signal uint32)       { mgo_signal_set(signal, mgoQueue) }
func signal_ignore(signal uint32)       { mgo_signal_set(signal, mgoIgnore) }
func signal_ignored(signal uint32) bool { return mgo_signal_ignored(signal) }
func signal_recv() uint32               { return mgo_signal_receive() }

func signalWaitUntilIdle() {
	for !mgo_signal_idle() {
		runtime.Gosched()
	}
}
