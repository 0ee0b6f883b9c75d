package user_test

import (
	"os/user"
	"testing"
)

func TestRoot(t *testing.T) {
	byName, _ := user.Lookup("root")
	byId, _ := user.LookupId("0")
	group, _ := user.LookupGroupId("0")
	if *byName != *byId || byId.HomeDir != "/root" || *group != (user.Group{Gid: "0", Name: "root"}) {
		t.Error(byName, byId, group)
	}
	if ids, err := byId.GroupIds(); err != nil || ids[0] != "0" {
		t.Error(ids, err)
	}
}

func TestUnknown(t *testing.T) {
	if _, err := user.Lookup("no one"); err != user.UnknownUserError("no one") {
		t.Error(err)
	}
	if _, err := user.LookupGroup("no one"); err.Error() != "group: unknown group no one" {
		t.Error(err)
	}
}
