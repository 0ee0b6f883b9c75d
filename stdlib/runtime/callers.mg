package runtime

import "unsafe"

// A frameDescription says which source an instruction came from. The names end in a zero byte.
//
//mgo:export
type frameDescription struct {
	name, file *byte
	line       int
	entry      uintptr
	function   *Func // Nil for an inlined call.
}

// path returns the file's name. Loggers tell the library's frames from the program's by Go's src folder in it.
func (d *frameDescription) path() string {
	file := fromCString(d.file)
	if file == "" || file[0] == '/' || file[0] == '<' || file[0] == '_' { // The last two are generated.
		return file
	}
	return libraryFolder + file
}

func fromCString(p *byte) string {
	length := 0
	for *(*byte)(unsafe.Add(unsafe.Pointer(p), length)) != 0 {
		length++
	}
	return unsafe.String(p, length)
}

// Callers fills pc with a program counter for each active call, and returns how many it stored.
// It leaves out the first skip calls, of which the first is that of Callers itself.
func Callers(skip int, pc []uintptr) int {
	if len(pc) == 0 {
		return 0
	}
	return mgo_callers(max(skip, 0), &pc[0], len(pc))
}

// Caller says where an active call is: for a skip of 0, the call of Caller.
func Caller(skip int) (pc uintptr, file string, line int, ok bool) {
	if mgo_callers(max(skip+1, 0), &pc, 1) == 0 {
		return 0, "", 0, false
	}
	file, line = (*Func)(nil).FileLine(pc - 1)
	return pc - 1, file, line, true
}

// Stack writes the caller's traceback to buf, then that of every other goroutine if all is set.
// It returns the number of bytes written.
//
//mgo:wrapper
func Stack(buf []byte, all bool) int { return mgo_format_stack(unsafe.SliceData(buf), len(buf), all) }

// Func is a function of the running program.
type Func struct {
	entry uint32 // A Func is the start of an abi::FunctionInfo, or else of an inlinedFunc, where this is zero.
}

type inlinedFunc struct {
	Func
	pc uintptr
}

// FuncForPC returns the function that pc is in, or nil. For inlined code it has the name of the
// innermost function and the entry of the outermost.
func FuncForPC(pc uintptr) *Func {
	var description frameDescription
	if !mgo_describe_pc(pc, &description) {
		return nil
	}
	return description.funcAt(pc)
}

func (d *frameDescription) funcAt(pc uintptr) *Func {
	if d.function != nil {
		return d.function
	}
	return &(&inlinedFunc{pc: pc}).Func
}

func (f *Func) describe() (description frameDescription) {
	pc := uintptr(f.entry)
	if pc == 0 {
		pc = (*inlinedFunc)(unsafe.Pointer(f)).pc
	}
	mgo_describe_pc(pc, &description)
	return description
}

// Name returns the function's name, qualified by its package's path.
func (f *Func) Name() string {
	if f == nil {
		return ""
	}
	return fromCString(f.describe().name)
}

// Entry returns the address of the function's first instruction.
func (f *Func) Entry() uintptr { return f.describe().entry }

// FileLine returns the source position of pc.
func (f *Func) FileLine(pc uintptr) (file string, line int) {
	var description frameDescription
	if !mgo_describe_pc(pc, &description) {
		return "?", 0
	}
	return description.path(), description.line
}

// Frame describes one active call.
type Frame struct {
	PC       uintptr
	Func     *Func
	Function string
	File     string
	Line     int
	Entry    uintptr
}

// Frames turns the program counters from Callers into frames.
type Frames struct {
	callers []uintptr
}

// CallersFrames returns the frames of callers, which must not change while they are being read.
func CallersFrames(callers []uintptr) *Frames { return &Frames{callers} }

// Next returns the next frame, and whether another follows it.
func (frames *Frames) Next() (frame Frame, more bool) {
	var d frameDescription
	// A buffer that was not cut to length ends in zeros, which must not seem to be more frames.
	for last := len(frames.callers) - 1; last >= 0 && !mgo_describe_pc(frames.callers[last], &d); last-- {
		frames.callers = frames.callers[:last]
	}
	for frame.Func == nil && len(frames.callers) > 0 {
		pc := frames.callers[0]
		frames.callers = frames.callers[1:]
		if !mgo_describe_pc(pc, &d) {
			continue
		}
		if pc != d.entry {
			pc-- // From the return address into the call.
		}
		frame = Frame{pc, d.funcAt(pc), fromCString(d.name), d.path(), d.line, d.entry}
	}
	return frame, len(frames.callers) > 0
}
