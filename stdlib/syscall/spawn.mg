package syscall

import (
	"internal/abi"
	"sync"
	"unsafe"
)

// ForkLock is held for writing while a program is started. Hold it for reading between making a
// descriptor and marking it close-on-exec.
var ForkLock sync.RWMutex

// ProcAttr holds the surroundings of a new process.
type ProcAttr struct {
	Dir   string
	Env   []string
	Files []uintptr // These become the child's descriptors, from 0.
	Sys   *SysProcAttr
}

// SysProcAttr holds the attributes of a new process that are particular to Linux.
type SysProcAttr struct {
	Chroot     string
	Credential *Credential
	Setsid     bool // Start a session.
	Setpgid    bool // Join the group Pgid, or lead a new one if that is 0.
	Setctty    bool // Make the child's descriptor Ctty the controlling terminal.
	Ctty       int
	Foreground bool // Like Setpgid, and give the group the parent's terminal Ctty.
	Pgid       int
	Pdeathsig  Signal // The child gets this when the thread that started it ends.
}

// A Credential is the identity that a new process takes.
type Credential struct {
	Uid         uint32
	Gid         uint32
	Groups      []uint32
	NoSetGroups bool
}

// spawnRequest mirrors SpawnRequest in runtime/os/spawn.h.
type spawnRequest struct {
	path                     *byte
	arguments, environment   **byte
	directory                *byte
	files                    *uintptr
	fileCount                int
	flags                    uint64
	group, parentDeathSignal int
	userID, groupID          int
	extraGroups              *uint32
	extraGroupCount          int
	terminal                 int
	root                     *byte
}

func mgo_spawn(request *spawnRequest) int64

func newSpawnRequest(path string, arguments, environment []string) (*spawnRequest, error) {
	list, err := SlicePtrFromStrings(append([]string{path}, arguments...))
	if err != nil {
		return nil, err
	}
	variables, err := SlicePtrFromStrings(environment)
	if err != nil {
		return nil, err
	}
	return &spawnRequest{path: list[0], arguments: &list[1], environment: &variables[0]}, nil
}

func (r *spawnRequest) apply(sys *SysProcAttr) (err error) {
	r.group, r.parentDeathSignal, r.terminal = sys.Pgid, int(sys.Pdeathsig), sys.Ctty
	identity := sys.Credential
	if identity != nil {
		r.userID, r.groupID = int(identity.Uid), int(identity.Gid)
		r.extraGroups, r.extraGroupCount = unsafe.SliceData(identity.Groups), len(identity.Groups)
	}
	// These are in the order of SpawnRequest::Flags.
	for bit, wanted := range [...]bool{
		sys.Setsid, sys.Setpgid || sys.Foreground, identity != nil, identity != nil && !identity.NoSetGroups,
		sys.Setctty, sys.Foreground,
	} {
		if wanted {
			r.flags |= 1 << bit
		}
	}
	if sys.Chroot != "" {
		r.root, err = BytePtrFromString(sys.Chroot)
	}
	return err
}

// ForkExec starts a program in a new process.
func ForkExec(argv0 string, argv []string, attr *ProcAttr) (pid int, err error) {
	if attr == nil {
		attr = new(ProcAttr)
	}
	request, err := newSpawnRequest(argv0, argv, attr.Env)
	if err == nil && attr.Dir != "" {
		request.directory, err = BytePtrFromString(attr.Dir)
	}
	if err == nil && attr.Sys != nil {
		err = request.apply(attr.Sys)
	}
	if err != nil {
		return 0, err
	}
	request.files, request.fileCount = unsafe.SliceData(append([]uintptr(nil), attr.Files...)), len(attr.Files)
	ForkLock.Lock()
	defer ForkLock.Unlock()
	pid, err = outcome(splitResult(mgo_spawn(request)))
	abi.KeepAlive(unsafe.Pointer(request))
	return max(pid, 0), err
}

// StartProcess is ForkExec. The handle is always zero.
func StartProcess(argv0 string, argv []string, attr *ProcAttr) (pid int, handle uintptr, err error) {
	pid, err = ForkExec(argv0, argv, attr)
	return pid, 0, err
}

// Exec replaces this program with another. It returns only on failure.
func Exec(argv0 string, argv []string, envv []string) error {
	r, err := newSpawnRequest(argv0, argv, envv)
	if err != nil {
		return err
	}
	return failure(call(SYS_EXECVE, uintptr(unsafe.Pointer(r.path)), uintptr(unsafe.Pointer(r.arguments)),
		uintptr(unsafe.Pointer(r.environment))))
}
