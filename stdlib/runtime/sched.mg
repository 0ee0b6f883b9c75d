package runtime

import "internal/abi"

func mgo_yield()
func mgo_set_procs(count int) int
func mgo_default_procs() int
func mgo_cpu_count() int
func mgo_goroutine_count() int
func mgo_lock_thread(lock bool)
func mgo_end_initialization()

// Gosched lets other goroutines run. The caller carries on when its turn comes again.
func Gosched() {
	if abi.Exploring {
		abi.StepWith(abi.StepYield, 0)
	} else {
		mgo_yield()
	}
}

// GOMAXPROCS sets how many goroutines may run at the same instant, and returns the previous
// setting. If n is less than 1 it changes nothing. The most is 1024.
func GOMAXPROCS(n int) int {
	if abi.Exploring {
		return setExploredProcs(n)
	}
	return mgo_set_procs(n)
}

// SetDefaultGOMAXPROCS sets GOMAXPROCS from the CPU affinity and quota as they are now, whatever
// the environment variable says.
func SetDefaultGOMAXPROCS() {
	if abi.Exploring {
		setExploredProcs(exploredCPUs)
	} else {
		mgo_set_procs(mgo_default_procs())
	}
}

// NumCPU returns the number of logical CPUs that the process could use when it started.
func NumCPU() int {
	if abi.Exploring {
		return exploredCPUs
	}
	return mgo_cpu_count()
}

// NumGoroutine returns the number of goroutines that exist.
func NumGoroutine() int {
	abi.StepWith(abi.StepLength, 0)
	return mgo_goroutine_count()
}

// LockOSThread gives the calling goroutine its current thread to itself, until it has called
// UnlockOSThread as many times. If the goroutine ends before that, so does the thread.
func LockOSThread() { mgo_lock_thread(true) }

// UnlockOSThread undoes one call of LockOSThread, if there has been any.
func UnlockOSThread() { mgo_lock_thread(false) }
