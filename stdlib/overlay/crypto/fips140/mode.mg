package fips140

// These matter only in a mode that an mgo program cannot enter; see crypto/internal/fips140.

func setBypass()       {}
func isBypassed() bool { return false }
func unsetBypass()     {}
