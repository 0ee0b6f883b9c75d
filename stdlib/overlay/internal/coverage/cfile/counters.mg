package cfile

import "internal/coverage/rtcov"

// No package is built with counters.
func getCovCounterList() []rtcov.CovCounterBlob { return nil }
