package net

import (
	"encoding/hex"
	"errors"
	"strconv"
	"strings"
	"syscall"
)

// An Interface is one of the machine's network interfaces.
type Interface struct {
	Index        int
	MTU          int
	Name         string
	HardwareAddr HardwareAddr
	Flags        Flags
}

// Flags tell the state and abilities of an interface.
type Flags uint

// The flags.
const (
	FlagUp Flags = 1 << iota
	FlagBroadcast
	FlagLoopback
	FlagPointToPoint
	FlagMulticast
	FlagRunning
)

// flagTable is in the order of the constants.
var flagTable = [...]struct {
	name   string
	kernel int
}{
	{"up", syscall.IFF_UP}, {"broadcast", syscall.IFF_BROADCAST}, {"loopback", syscall.IFF_LOOPBACK},
	{"pointtopoint", syscall.IFF_POINTOPOINT}, {"multicast", syscall.IFF_MULTICAST}, {"running", syscall.IFF_RUNNING},
}

// String names the flags that are set.
func (f Flags) String() string {
	text := ""
	for bit, flag := range flagTable {
		if f>>bit&1 != 0 {
			text += "|" + flag.name
		}
	}
	if text == "" {
		return "0"
	}
	return text[1:]
}

// A HardwareAddr is the address of an interface on its link.
type HardwareAddr []byte

// String writes the address as hexadecimal bytes with colons between them.
func (a HardwareAddr) String() string {
	var text []byte
	for i := range a {
		text = hex.AppendEncode(append(text, ':'), a[i:i+1])
	}
	return strings.TrimPrefix(string(text), ":")
}

// ParseMAC reads 6, 8 or 20 bytes in hexadecimal, such as "00:00:5e:00:53:01" or "0000.5e00.5301".
func ParseMAC(s string) (hw HardwareAddr, err error) {
	groups, width := []string{s}, len(s)
	if i := strings.IndexAny(s, ":-."); i >= 0 {
		groups, width = strings.Split(s, s[i:i+1]), 2+2*flag(s[i] == '.')
	}
	for _, group := range groups {
		if hw, err = hex.AppendDecode(hw, []byte(group)); err != nil || len(group) != width {
			return nil, &AddrError{"invalid MAC address", s}
		}
	}
	if len(hw) != 6 && len(hw) != 8 && len(hw) != 20 {
		return nil, &AddrError{"invalid MAC address", s}
	}
	return hw, nil
}

// These come from netlink(7) and rtnetlink(7).
const (
	netlinkHeaderSize  = 16
	netlinkError       = 2
	netlinkDone        = 3
	netlinkDumpRequest = 0x301
	getLinks           = 18
	linkHeaderSize     = 16
	linkAddress        = 1
	linkName           = 3
	linkMTU            = 4
	getAddresses       = 22
	addressHeaderSize  = 8
	addressOfPeer      = 1 // or the interface's own, if it has no peer
	addressLocal       = 2
)

func littleEndian(field []byte) (n int) {
	for i, b := range field {
		n |= int(b) << (8 * i)
	}
	return n
}

// dump asks the kernel for a table, and visits each row's header and attributes.
func dump(table byte, headerSize int, visit func(header []byte, attributes map[int][]byte)) error {
	fd, err := syscall.Socket(syscall.AF_NETLINK, syscall.SOCK_RAW|syscall.SOCK_CLOEXEC, 0)
	if err == nil {
		defer syscall.Close(fd)
		request := [netlinkHeaderSize + 4]byte{netlinkHeaderSize + 4, 4: table, 6: netlinkDumpRequest & 0xff, netlinkDumpRequest >> 8}
		_, err = syscall.Write(fd, request[:])
	}
	for err == nil {
		rows, n := make([]byte, 32<<10), 0
		n, err = syscall.Read(fd, rows)
		for rows = rows[:max(n, 0)]; len(rows) >= netlinkHeaderSize && err == nil; {
			size := littleEndian(rows[:4])
			switch row := rows[netlinkHeaderSize:size]; littleEndian(rows[4:6]) {
			case netlinkDone:
				return nil
			case netlinkError:
				err = syscall.Errno(-int32(littleEndian(row[:4])))
			default:
				visit(row[:headerSize], attributesOf(row[headerSize:]))
			}
			rows = rows[min(len(rows), (size+3)&^3):]
		}
	}
	return routeError(fromCall("netlinkrib", err))
}

func attributesOf(data []byte) map[int][]byte {
	attributes := map[int][]byte{}
	for len(data) >= 4 {
		size := littleEndian(data[:2])
		attributes[littleEndian(data[2:4])], data = data[4:size], data[min(len(data), (size+3)&^3):]
	}
	return attributes
}

func routeError(err error) error { return &OpError{Op: "route", Net: "ip+net", Err: err} }

// Interfaces returns the machine's network interfaces.
func Interfaces() (all []Interface, err error) {
	err = dump(getLinks, linkHeaderSize, func(header []byte, attributes map[int][]byte) {
		found := Interface{
			Index: littleEndian(header[4:8]),
			MTU:   littleEndian(attributes[linkMTU]),
			Name:  strings.TrimRight(string(attributes[linkName]), "\x00"),
		}
		if address := string(attributes[linkAddress]); strings.Trim(address, "\x00") != "" {
			found.HardwareAddr = HardwareAddr(address)
		}
		for bit, flag := range flagTable {
			if littleEndian(header[8:12])&flag.kernel != 0 {
				found.Flags |= 1 << bit
			}
		}
		all = append(all, found)
	})
	return all, err
}

func findInterface(index int, name string) (*Interface, error) {
	all, err := Interfaces()
	for i := range all {
		if all[i].Index == index || all[i].Name == name {
			return &all[i], nil
		}
	}
	if err == nil {
		err = routeError(errors.New("no such network interface"))
	}
	return nil, err
}

// InterfaceByIndex finds an interface.
func InterfaceByIndex(index int) (*Interface, error) { return findInterface(index, "") }

// InterfaceByName finds an interface.
func InterfaceByName(name string) (*Interface, error) { return findInterface(0, name) }

// InterfaceAddrs returns the addresses of all interfaces, each as an *IPNet.
func InterfaceAddrs() ([]Addr, error) { return new(Interface).Addrs() }

// Addrs returns the addresses of the interface, each as an *IPNet.
func (ifi *Interface) Addrs() (all []Addr, err error) {
	err = dump(getAddresses, addressHeaderSize, func(header []byte, attributes map[int][]byte) {
		ip := IP(attributes[addressLocal])
		if ip == nil {
			ip = attributes[addressOfPeer]
		}
		if ip.To16() != nil && (ifi.Index == 0 || ifi.Index == littleEndian(header[4:8])) {
			all = append(all, &IPNet{wideIP(ip.value()), CIDRMask(int(header[1]), 8*len(ip))})
		}
	})
	return all, err
}

// zoneIndex returns the index of the interface that an IPv6 zone names.
func zoneIndex(zone string) uint32 {
	index, err := strconv.Atoi(zone)
	if zone != "" && err != nil {
		if found, err := InterfaceByName(zone); err == nil {
			index = found.Index
		}
	}
	return uint32(index)
}

func zoneName(index uint32) string {
	if index == 0 {
		return ""
	} else if found, err := InterfaceByIndex(int(index)); err == nil {
		return found.Name
	}
	return strconv.Itoa(int(index))
}
