package trace

import (
	"io"
	"runtime"
)

// mgo has traces of its own, and does not write Go's.

func Start(io.Writer) error                               { return runtime.StartTrace() }
func Stop()                                               {}
func (*FlightRecorder) Start() error                      { return runtime.StartTrace() }
func (*FlightRecorder) Stop()                             {}
func (*FlightRecorder) WriteTo(io.Writer) (int64, error)  { return 0, runtime.StartTrace() }
func userTaskCreate(id, parentID uint64, taskType string) {}
func userTaskEnd(id uint64)                               {}
func userRegion(id, mode uint64, regionType string)       {}
func userLog(id uint64, category, message string)         {}
