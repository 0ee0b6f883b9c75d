//go:build mgo.explore

package abi

// Exploring is whether the program is built for -explore or -seed.
const Exploring = true
