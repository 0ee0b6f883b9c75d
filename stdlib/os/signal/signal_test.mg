package signal_test

import (
	"context"
	"os"
	"os/signal"
	"syscall"
	"testing"
)

func raise(s syscall.Signal) { syscall.Kill(os.Getpid(), s) }

func TestEachChannelGetsItsOwnSignals(t *testing.T) {
	one, both := make(chan os.Signal, 2), make(chan os.Signal, 2)
	signal.Notify(one, syscall.SIGUSR1)
	signal.Notify(both, syscall.SIGUSR1, syscall.SIGUSR2)
	defer signal.Stop(both)
	raise(syscall.SIGUSR2)
	if got := <-both; got != syscall.SIGUSR2 || len(one) > 0 {
		t.Fatal(got, len(one))
	}
	raise(syscall.SIGUSR1)
	if a, b := <-one, <-both; a != syscall.SIGUSR1 || b != a {
		t.Fatal(a, b)
	}
	signal.Stop(one)
	raise(syscall.SIGUSR1)
	if <-both; len(one) > 0 {
		t.Error("a stopped channel got a signal")
	}
}

func TestIgnore(t *testing.T) {
	signal.Ignore(syscall.SIGHUP)
	defer signal.Reset(syscall.SIGHUP)
	if raise(syscall.SIGHUP); !signal.Ignored(syscall.SIGHUP) || signal.Ignored(syscall.SIGTERM) {
		t.Error("Ignored disagrees with Ignore")
	}
}

func TestNotifyContext(t *testing.T) {
	ctx, stop := signal.NotifyContext(context.Background(), syscall.SIGTERM)
	defer stop()
	raise(syscall.SIGTERM)
	if <-ctx.Done(); ctx.Err() != context.Canceled || context.Cause(ctx).Error() != "terminated signal received" {
		t.Error(ctx.Err(), context.Cause(ctx))
	}
}
