// Package user looks accounts up in /etc/passwd and /etc/group.
package user

import (
	"os"
	"slices"
	"strconv"
	"strings"
)

// User is an account. Its ids are decimal numbers.
type User struct {
	Uid      string
	Gid      string // Of the primary group.
	Username string
	Name     string // The person's own, if it is known.
	HomeDir  string
}

// Group is a group of accounts.
type Group struct {
	Gid  string
	Name string
}

// The errors of the look-ups that find nothing.
type (
	UnknownUserError    string
	UnknownUserIdError  int
	UnknownGroupError   string
	UnknownGroupIdError string
)

func (e UnknownUserError) Error() string    { return "user: unknown user " + string(e) }
func (e UnknownUserIdError) Error() string  { return "user: unknown userid " + strconv.Itoa(int(e)) }
func (e UnknownGroupError) Error() string   { return "group: unknown group " + string(e) }
func (e UnknownGroupIdError) Error() string { return "group: unknown groupid " + string(e) }

// Both files start each line with a name, a password and an id.
const nameField, idField = 0, 2

// records returns the fields of each line that has enough of them. Lines for NIS start with + or -.
func records(file string, fields int) (all [][]string, err error) {
	text, err := os.ReadFile(file)
	for line := range strings.Lines(string(text)) {
		record := strings.Split(strings.TrimSpace(line), ":")
		if len(record) >= fields && strings.IndexAny(record[nameField], "#+-") != 0 {
			all = append(all, record)
		}
	}
	return all, err
}

func find(file string, fields, key int, value string, unknown error) ([]string, error) {
	all, err := records(file, fields)
	if err != nil {
		return nil, err
	}
	if i := slices.IndexFunc(all, func(record []string) bool { return record[key] == value }); i >= 0 {
		return all[i], nil
	}
	return nil, unknown
}

func findUser(key int, value string, unknown error) (*User, error) {
	record, err := find("/etc/passwd", 6, key, value, unknown)
	if err != nil {
		return nil, err
	}
	name, _, _ := strings.Cut(record[4], ",")
	return &User{record[idField], record[3], record[nameField], name, record[5]}, nil
}

func findGroup(key int, value string, unknown error) (*Group, error) {
	record, err := find("/etc/group", 4, key, value, unknown)
	if err != nil {
		return nil, err
	}
	return &Group{record[idField], record[nameField]}, nil
}

// Current returns the user that runs the program. One that is not listed is described by $USER and $HOME.
func Current() (*User, error) {
	uid := strconv.Itoa(os.Getuid())
	u, err := LookupId(uid)
	if name, home := os.Getenv("USER"), os.Getenv("HOME"); err != nil && name != "" && home != "" {
		return &User{Uid: uid, Gid: strconv.Itoa(os.Getgid()), Username: name, HomeDir: home}, nil
	}
	return u, err
}

// Lookup finds a user by name.
func Lookup(username string) (*User, error) {
	return findUser(nameField, username, UnknownUserError(username))
}

// LookupId finds a user by id.
func LookupId(uid string) (*User, error) {
	number, err := strconv.Atoi(uid)
	if err != nil {
		return nil, err
	}
	return findUser(idField, uid, UnknownUserIdError(number))
}

// LookupGroup finds a group by name.
func LookupGroup(name string) (*Group, error) {
	return findGroup(nameField, name, UnknownGroupError(name))
}

// LookupGroupId finds a group by id.
func LookupGroupId(gid string) (*Group, error) {
	return findGroup(idField, gid, UnknownGroupIdError(gid))
}

// GroupIds returns the groups that u is in, the primary one first.
func (u *User) GroupIds() ([]string, error) {
	groups, err := records("/etc/group", 4)
	if err != nil {
		return nil, err
	}
	ids := []string{u.Gid}
	for _, group := range groups {
		if group[idField] != u.Gid && slices.Contains(strings.Split(group[3], ","), u.Username) {
			ids = append(ids, group[idField])
		}
	}
	return ids, nil
}
