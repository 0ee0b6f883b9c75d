package syscall

import (
	"sync"
	"unsafe"
)

func mgo_arguments() **byte
func mgo_environment() **byte

// kernelStrings views an array of C strings that the kernel put on the first stack, where it stays.
func kernelStrings(list **byte) []string {
	count := 0
	for *(**byte)(unsafe.Add(unsafe.Pointer(list), 8*count)) != nil {
		count++
	}
	strings := make([]string, count)
	for i, text := range unsafe.Slice(list, count) {
		size := 0
		for *(*byte)(unsafe.Add(unsafe.Pointer(text), size)) != 0 {
			size++
		}
		strings[i] = unsafe.String(text, size)
	}
	return strings
}

// arguments is linked into package os.
func arguments() []string { return kernelStrings(mgo_arguments()) }

var (
	environmentLock sync.Mutex
	environment     []string // of the form "key=value"; nil until first used
)

func lockEnvironment() {
	environmentLock.Lock()
	if environment == nil {
		environment = kernelStrings(mgo_environment())
	}
}

func hasKey(entry, key string) bool {
	return len(entry) > len(key) && entry[len(key)] == '=' && entry[:len(key)] == key
}

func isValidKey(key string) bool {
	for i := range len(key) {
		if key[i] == '=' || key[i] == 0 {
			return false
		}
	}
	return key != ""
}

// Getenv returns the value of an environment variable.
func Getenv(key string) (value string, found bool) {
	lockEnvironment()
	defer environmentLock.Unlock()
	for _, entry := range environment {
		if hasKey(entry, key) && isValidKey(key) {
			return entry[len(key)+1:], true
		}
	}
	return "", false
}

// Setenv sets an environment variable.
func Setenv(key, value string) error {
	if _, err := ByteSliceFromString(value); err != nil || !isValidKey(key) {
		return EINVAL
	}
	lockEnvironment()
	defer environmentLock.Unlock()
	for i, entry := range environment {
		if hasKey(entry, key) {
			environment[i] = key + "=" + value
			return nil
		}
	}
	environment = append(environment, key+"="+value)
	return nil
}

// Unsetenv removes an environment variable.
func Unsetenv(key string) error {
	lockEnvironment()
	defer environmentLock.Unlock()
	kept := environment[:0]
	for _, entry := range environment {
		if !hasKey(entry, key) || !isValidKey(key) {
			kept = append(kept, entry)
		}
	}
	environment = kept
	return nil
}

// Clearenv removes every environment variable.
func Clearenv() {
	lockEnvironment()
	defer environmentLock.Unlock()
	environment = []string{}
}

// Environ returns a copy of the environment, as strings of the form "key=value".
func Environ() []string {
	lockEnvironment()
	defer environmentLock.Unlock()
	return append([]string{}, environment...)
}
